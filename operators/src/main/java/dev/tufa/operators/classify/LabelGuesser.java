package dev.tufa.operators.classify;

import dev.tufa.core.question.Label;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.cascade.Guesser;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.Calibration;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Syllabus;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Learns a question's classes from its answer sheet, with the labels as the first examples. */
final class LabelGuesser implements Guesser, Guesser.Guesses {

  private final StatementContext context;
  private final Classes classes;
  private final AnswerSheet sheet;
  private final Features features;
  private final LabelModel model;
  private final Calibration calibration = new Calibration();
  private final Syllabus syllabus;
  private final Lead[] guesses;

  /** Embeds the sheet's texts and the labels. */
  LabelGuesser(StatementContext context, List<String> texts, Classes classes, AnswerSheet sheet) {
    this(context, new Features(context, withLabels(texts, classes), Blend.LABELS), classes, sheet);
  }

  private LabelGuesser(
      StatementContext context, Features features, Classes classes, AnswerSheet sheet) {
    this.context = context;
    this.classes = classes;
    this.sheet = sheet;
    this.features = features;
    this.syllabus = new Syllabus(features, sheet);
    features.hold(IntStream.range(sheet.size(), sheet.size() + classes.labels().size()).toArray());
    this.model = new LabelModel(features, classes.size());
    this.guesses = new Lead[sheet.size()];
    for (Label label : classes.labels()) {
      model.add(sheet.size() + model.size(), classes.number(label));
    }
    model.fit(context.cancellation());
  }

  /** Learns from a sheet's answers to guess other texts. */
  static LabelRouter router(
      StatementContext context, List<String> texts, Classes classes, AnswerSheet sheet) {
    Features features = Features.portable(context, withLabels(texts, classes), Blend.LABELS);
    var guesser = new LabelGuesser(context, features, classes, sheet);
    if (guesser.syllabus.give(guesser::study)) {
      guesser.calibration.fit();
    }
    return new LabelRouter(
        features.featurizer(), guesser.model.weights(), guesser.calibration.curve());
  }

  private static List<String> withLabels(List<String> texts, Classes classes) {
    List<String> all = new ArrayList<>(texts);
    classes.labels().forEach(label -> all.add(example(label)));
    return all;
  }

  @Override
  public List<Guesses> learn() {
    if (syllabus.give(this::study) || guesses[0] == null) {
      calibration.fit();
      features.visit(
          IntStream.range(0, guesses.length)
              .filter(text -> sheet.get(text) == null || guesses[text] == null)
              .toArray(),
          text -> guesses[text] = guess(text));
    }
    return List.of(this);
  }

  @Override
  public boolean alike(int row, int other) {
    return features.nearCopies(row, other);
  }

  @Override
  public int label(int row) {
    return guesses[row].first();
  }

  @Override
  public int alternative(int row, int label) {
    return label == guesses[row].first() ? guesses[row].second() : guesses[row].first();
  }

  @Override
  public double chanceWrong(int row, int label) {
    Lead guess = guesses[row];
    double right = calibration.chance(guess.margin());
    if (label == guess.first()) {
      return 1 - right;
    }
    // The guess was frozen before the model changed its mind.
    return label == guess.second() ? Math.max(right, 1 - right) : 1;
  }

  @Override
  public double regret(int label) {
    return 1;
  }

  private void study(int[] texts) {
    for (int text : texts) {
      int label = classes.number(sheet.get(text));
      if (label < classes.size()) {
        Lead guess = guess(text);
        calibration.add(guess.margin(), guess.first() == label);
        model.add(text, label);
      }
    }
    model.fit(context.cancellation());
  }

  private Lead guess(int text) {
    return Lead.of(model.margins(text));
  }

  /** Labels are often written as identifiers, which an embedder reads worse than words. */
  private static String example(Label label) {
    String name = label.name().replace('_', ' ');
    return label.description().isBlank() ? name : name + ": " + label.description();
  }
}

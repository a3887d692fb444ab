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

  /** Fits a gap to the curve that {@link Calibration} starts from. Answers then correct that. */
  private static final double GAP_SCALE = 0.08;

  /**
   * A text's two likeliest classes, and how far the first leads, on the scale of a binary margin.
   */
  private record Guess(int first, int second, double lead) {}

  private final StatementContext context;
  private final Classes classes;
  private final AnswerSheet sheet;
  private final Features features;
  private final LabelModel model;
  private final Calibration calibration = new Calibration();
  private final Syllabus syllabus;
  private final Guess[] guesses;

  /** Embeds the sheet's texts and the labels. */
  LabelGuesser(StatementContext context, List<String> texts, Classes classes, AnswerSheet sheet) {
    List<String> all = new ArrayList<>(texts);
    classes.labels().forEach(label -> all.add(example(label)));
    this.context = context;
    this.classes = classes;
    this.sheet = sheet;
    this.features = new Features(context, all, Blend.LABELS);
    this.syllabus = new Syllabus(features, sheet);
    features.hold(IntStream.range(texts.size(), all.size()).toArray());
    this.model = new LabelModel(features, classes.size());
    this.guesses = new Guess[texts.size()];
    for (Label label : classes.labels()) {
      model.add(texts.size() + model.size(), classes.number(label));
    }
    model.fit(context.cancellation());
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
    Guess guess = guesses[row];
    double right = calibration.chance(guess.lead());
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
        Guess guess = guess(text);
        calibration.add(guess.lead(), guess.first() == label);
        model.add(text, label);
      }
    }
    model.fit(context.cancellation());
  }

  private Guess guess(int text) {
    float[] margins = model.margins(text);
    int first = 0;
    int second = 1;
    for (int label = 1; label < margins.length; label++) {
      if (margins[label] > margins[first]) {
        second = first;
        first = label;
      } else if (margins[label] > margins[second]) {
        second = label;
      }
    }
    // The more classes share the margins, the more a gap of one size means.
    double scale = GAP_SCALE * (1 + 2 * StrictMath.log(classes.size()));
    return new Guess(first, second, scale * (margins[first] - margins[second]));
  }

  /** Labels are often written as identifiers, which an embedder reads worse than words. */
  private static String example(Label label) {
    String name = label.name().replace('_', ' ');
    return label.description().isBlank() ? name : name + ": " + label.description();
  }
}

package dev.tufa.operators.learning;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.asking.AnswerSheet;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Learns one yes-or-no question from its answer sheet, and gives each text's chance of a YES. */
public final class Learner {
  /** Until its examples have tripled, a large input's surer guesses than this are left standing. */
  private static final double SURE = 0.995;

  private final Features features;
  private final AnswerSheet sheet;
  private final IntPredicate covered;
  private final LinearModel model;
  private final Calibration calibration = new Calibration();
  private final Syllabus syllabus;
  private final float[] chances;
  private int examplesAtFullPass;

  /**
   * Starts from the instruction as the one example of a YES, so that the first doubts fall on the
   * texts most like it. Real answers soon outweigh it.
   *
   * @param features those of the sheet's texts, followed by the instruction's
   */
  public Learner(Features features, AnswerSheet sheet) {
    this(features, sheet, text -> true);
  }

  /** Learns from all the answers, but gives chances, and is tried, only on the texts covered. */
  Learner(Features features, AnswerSheet sheet, IntPredicate covered) {
    this.covered = covered;
    this.features = features;
    this.sheet = sheet;
    this.model = new LinearModel(features);
    this.chances = new float[sheet.size()];
    Arrays.fill(chances, 0.5f);
    this.syllabus = new Syllabus(features, sheet);
    features.hold(sheet.size());
    model.add(sheet.size(), true);
  }

  public Features features() {
    return features;
  }

  public double chanceOfYes(int text) {
    return chances[text];
  }

  /** Takes in the answers that have come since the last time, stored ones included. */
  public void update() {
    if (syllabus.give(this::learn)) {
      calibration.fit();
      boolean full = !features.isLarge() || model.size() >= 3 * examplesAtFullPass;
      examplesAtFullPass = full ? model.size() : examplesAtFullPass;
      rate(
          IntStream.range(0, chances.length)
              .filter(text -> full || Math.max(chances[text], 1 - chances[text]) < SURE)
              .filter(covered)
              .toArray());
    }
  }

  /** A model that gives any text's chance of a YES. */
  public record Fitted(Scorer scorer, Calibration.Curve curve) implements Serializable {}

  /** Takes in the answers as {@link #update} does, but leaves the rating of texts to others. */
  public Fitted fit() {
    if (syllabus.give(this::learn)) {
      calibration.fit();
    }
    return new Fitted(model.scorer(), calibration.curve());
  }

  void rate(int[] texts) {
    features.visit(texts, text -> chances[text] = (float) calibration.chance(model.margin(text)));
  }

  private void learn(int[] texts) {
    boolean fitted = model.size() > 1;
    for (int text : texts) {
      if (sheet.get(text) instanceof Answer.Verdict verdict) {
        if (fitted && covered.test(text)) {
          calibration.add(model.margin(text), verdict.holds());
        }
        model.add(text, verdict.holds());
      }
    }
    model.fit();
  }
}

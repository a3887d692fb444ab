package dev.tufa.operators.learning;

import com.google.common.primitives.Ints;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.asking.AnswerSheet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Learns one yes-or-no question from its answer sheet, and gives each text's chance of a YES. */
public final class Learner {
  /** More stored answers than this add little, and would make every fit slow. */
  private static final int MOST_AT_ONCE = 20_000;

  /** Examples that are tried and then fitted together: so many, or a quarter of those so far. */
  private static final int SMALLEST_LESSON = 50;

  private final Features features;
  private final AnswerSheet sheet;
  private final IntPredicate covered;
  private final LinearModel model;
  private final Calibration calibration = new Calibration();
  private final BitSet seen = new BitSet();
  private final Random random = new Random(0);
  private final float[] chances;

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
    int[] fresh =
        IntStream.range(0, sheet.size())
            .filter(text -> !seen.get(text) && sheet.get(text) instanceof Answer.Verdict)
            .toArray();
    if (fresh.length == 0) {
      return;
    }
    Arrays.stream(fresh).forEach(seen::set);
    Collections.shuffle(Ints.asList(fresh), random);
    int count = Math.min(fresh.length, MOST_AT_ONCE);
    for (int start = 0, end; start < count; start = end) {
      end = Math.min(count, start + Math.max(SMALLEST_LESSON, model.size() / 4));
      learn(Arrays.copyOfRange(fresh, start, end));
    }
    calibration.fit();
    IntStream.range(0, chances.length).filter(covered).forEach(this::rate);
  }

  void rate(int text) {
    chances[text] = (float) calibration.chance(model.margin(text));
  }

  private void learn(int[] texts) {
    boolean fitted = model.size() > 1;
    for (int text : texts) {
      boolean yes = Answer.YES.equals(sheet.get(text));
      if (fitted && covered.test(text)) {
        calibration.add(model.margin(text), yes);
      }
      model.add(text, yes);
    }
    model.fit();
  }
}

package dev.tufa.operators.cascade;

import com.google.common.primitives.Ints;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.StatementContext;

/**
 * How a cascade sizes its batches. Small ones teach more for each answer, but each waits for the
 * one before, and is followed by guessing every row again.
 *
 * @param smallest the rows of an early batch
 * @param growth the share of the answers so far that a later one has
 * @param wave the rows that can be asked about at once, or 1 where waiting does not count
 * @param large whether guessing every row takes seconds
 */
public record Rounds(int smallest, double growth, int largest, int wave, boolean large) {
  /** For the fewest judgments, however long they take. */
  public static final Rounds FRUGAL = new Rounds(25, 0.1, 2_000, 1, false);

  /** The most texts whose features are all held in memory. */
  private static final int MOST_HELD = 20_000;

  // These take some 20 rounds where the frugal way takes 30 or more.
  private static final int BRISK_SMALLEST = 80;
  private static final double BRISK_GROWTH = 0.25;

  // Asking about everything takes so many rounds. Below these no cascade could keep up with it, and
  // above them any does.
  private static final int FEWEST_TO_BEAT = 15;
  private static final int MOST_TO_BEAT = 50;

  public static Rounds of(StatementContext context, int rows) {
    if (isLarge(rows)) {
      return ofLarge(rows);
    }
    Llm.Profile llm = context.llm().profile();
    int atOnce =
        llm.maxItems()
            * Math.min(context.settings().get(Settings.CONCURRENCY), llm.maxConcurrency());
    boolean hurries =
        context.settings().get(Settings.TIME_PRICE) > 0
            && atOnce > BRISK_SMALLEST
            && rows >= FEWEST_TO_BEAT * atOnce
            && rows <= MOST_TO_BEAT * atOnce;
    return hurries
        ? new Rounds(BRISK_SMALLEST, BRISK_GROWTH, FRUGAL.largest, atOnce, false)
        : FRUGAL;
  }

  public static Rounds ofLarge(int rows) {
    return new Rounds(100, 0.6, Math.max(FRUGAL.largest, rows / 25), 1, true);
  }

  public static boolean isLarge(int texts) {
    return texts > MOST_HELD;
  }

  /** At most so many rows, less any that would make a last wave which is not full. */
  int inWholeWaves(int rows) {
    return rows <= wave ? rows : rows - rows % wave;
  }

  int batch(int answered) {
    return Ints.constrainToRange((int) (growth * answered), smallest, largest);
  }
}

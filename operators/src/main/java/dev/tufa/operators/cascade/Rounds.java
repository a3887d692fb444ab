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
 * @param large whether guessing every row takes seconds
 */
public record Rounds(int smallest, double growth, int largest, boolean large) {
  /** For the fewest judgments, however long they take. */
  public static final Rounds FRUGAL = new Rounds(25, 0.1, 2_000, false);

  /** The most texts whose features are all held in memory. */
  private static final int MOST_HELD = 20_000;

  /** Early batches of this size keep a cascade ahead of asking about everything at full speed. */
  private static final int BRISK = 100;

  public static Rounds of(StatementContext context, int rows) {
    if (isLarge(rows)) {
      return new Rounds(BRISK, 0.6, Math.max(FRUGAL.largest, rows / 25), true);
    }
    Llm.Profile llm = context.llm().profile();
    int atOnce =
        llm.maxItems()
            * Math.min(context.settings().get(Settings.CONCURRENCY), llm.maxConcurrency());
    int smallest = Ints.min(BRISK, atOnce / 4, rows / BRISK);
    return context.settings().get(Settings.TIME_PRICE) == 0 || smallest <= FRUGAL.smallest
        ? FRUGAL
        : new Rounds(smallest, 0.2, FRUGAL.largest, false);
  }

  public static boolean isLarge(int texts) {
    return texts > MOST_HELD;
  }

  int batch(int answered) {
    return Ints.constrainToRange((int) (growth * answered), smallest, largest);
  }
}

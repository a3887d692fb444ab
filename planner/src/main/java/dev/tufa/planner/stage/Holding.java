package dev.tufa.planner.stage;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;

/** The limit on work that no task can do, whose texts must all come to the driver. */
final class Holding {
  /** What an operator keeps of a text beside its characters. */
  private static final long BYTES_OF_ROW = 2_000;

  private static final long BYTES_OF_CHARACTER = 6;

  /** What a join keeps of a listed pair, whose texts it holds only once. */
  private static final long BYTES_OF_PAIR = 200;

  private Holding() {}

  static long bytesOfTexts(long rows, long characters) {
    return rows * BYTES_OF_ROW + characters * BYTES_OF_CHARACTER;
  }

  static long bytesOfPairs(long pairs) {
    return pairs * BYTES_OF_PAIR;
  }

  /** The need and the heap are in bytes. */
  static void check(String holder, long needed, long heap) {
    if (needed > heap) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "%s holds its texts on the driver. They need about %s MB, and the driver's heap is %s MB. Narrow the input with an ordinary condition, or give the driver more memory."
              .formatted(holder, Figures.count(needed >> 20), Figures.count(heap >> 20)));
    }
  }

  static String warning(String holder, int rows) {
    return "%s holds all of its %s on the driver, whose memory therefore limits the input."
        .formatted(holder, Figures.count(rows, "text"));
  }
}

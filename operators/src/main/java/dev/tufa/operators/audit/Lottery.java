package dev.tufa.operators.audit;

import dev.tufa.core.Fingerprint;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** Chooses and orders rows. The same ticket always chooses the same ones. */
public final class Lottery {
  private Lottery() {}

  /**
   * Draws rows one after another, without putting them back, each in proportion to its weight: the
   * smallest values of −ln(u) / weight (Efraimidis and Spirakis, 2006).
   *
   * @param ticket must never have chosen among these rows before, or the draw is not a fresh one
   */
  public static int[] draw(int[] rows, IntToDoubleFunction weight, int count, Fingerprint ticket) {
    SplittableRandom random = new SplittableRandom(ticket.high());
    int[] weighty = Arrays.stream(rows).filter(row -> weight.applyAsDouble(row) > 0).toArray();
    int[] order =
        ascending(
            weighty, row -> -StrictMath.log1p(-random.nextDouble()) / weight.applyAsDouble(row));
    return Arrays.copyOf(order, Math.min(count, order.length));
  }

  /**
   * The rows in order of a key that is not negative, and is worked out once for each. Ties keep
   * their order.
   */
  public static int[] ascending(int[] rows, IntToDoubleFunction key) {
    long[] packed = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      long bits = Float.floatToIntBits((float) key.applyAsDouble(rows[i]));
      packed[i] = bits << Integer.SIZE | rows[i];
    }
    long[] spare = new long[rows.length];
    for (int shift = Integer.SIZE; shift < Long.SIZE; shift += 2 * Byte.SIZE) {
      sortByByte(packed, shift, spare);
      sortByByte(spare, shift + Byte.SIZE, packed);
    }
    return Arrays.stream(packed).mapToInt(entry -> (int) entry).toArray();
  }

  /**
   * One pass of a radix sort, which on a million rows is several times as fast as the JDK's sort.
   */
  private static void sortByByte(long[] from, int shift, long[] to) {
    int[] starts = new int[(1 << Byte.SIZE) + 1];
    for (long entry : from) {
      starts[1 + (int) (entry >>> shift & 0xFF)]++;
    }
    for (int digit = 1; digit < starts.length; digit++) {
      starts[digit] += starts[digit - 1];
    }
    for (long entry : from) {
      to[starts[(int) (entry >>> shift & 0xFF)]++] = entry;
    }
  }
}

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

  /** The rows in order of a key that is not negative, and is worked out once for each. */
  public static int[] ascending(int[] rows, IntToDoubleFunction key) {
    long[] packed = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      long bits = Float.floatToIntBits((float) key.applyAsDouble(rows[i]));
      packed[i] = bits << Integer.SIZE | rows[i];
    }
    Arrays.sort(packed);
    return Arrays.stream(packed).mapToInt(entry -> (int) entry).toArray();
  }
}

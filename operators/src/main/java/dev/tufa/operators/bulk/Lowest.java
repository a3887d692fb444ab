package dev.tufa.operators.bulk;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** So many rows with the lowest keys, of all that were offered to it or to those merged into it. */
public final class Lowest implements Serializable {
  private static final long serialVersionUID = 1L;

  private record Entry(double key, Page.Row row) implements Comparable<Entry>, Serializable {
    @Override
    public int compareTo(Entry other) {
      int byKey = Double.compare(key, other.key);
      return byKey != 0 ? byKey : Long.compare(row.number(), other.row.number());
    }
  }

  private final int count;
  private final PriorityQueue<Entry> highestFirst = new PriorityQueue<>(Collections.reverseOrder());

  private Lowest(int count) {
    this.count = count;
  }

  /** Among a page's rows. One whose key is infinite is left out. */
  public static Lowest of(Page page, int count, IntToDoubleFunction key) {
    double[] keys = IntStream.range(0, page.size()).mapToDouble(key).toArray();
    double[] sorted = keys.clone();
    Arrays.sort(sorted);
    var lowest = new Lowest(count);
    for (int row = 0; count > 0 && row < keys.length; row++) {
      if (keys[row] < Double.POSITIVE_INFINITY
          && keys[row] <= sorted[Math.min(count, sorted.length) - 1]) {
        lowest.offer(new Entry(keys[row], page.row(row)));
      }
    }
    return lowest;
  }

  /**
   * The key that makes the lowest rows a {@link Lottery#draw} by these weights. It depends on no
   * other row, so it is the same however the rows are cut into pages.
   */
  public static IntToDoubleFunction drawn(
      Page page, IntToDoubleFunction weight, Fingerprint ticket) {
    HashFunction hash = Hashing.sipHash24(ticket.high(), ticket.low());
    return row -> {
      double uniform = (double) (hash.hashLong(page.number(row)).asLong() >>> 11) * 0x1p-53;
      double mass = weight.applyAsDouble(row);
      return mass > 0 ? -StrictMath.log1p(-uniform) / mass : Double.POSITIVE_INFINITY;
    };
  }

  public Lowest merge(Lowest other) {
    other.highestFirst.forEach(this::offer);
    return this;
  }

  /** The lowest first. */
  public List<Page.Row> rows() {
    return highestFirst.stream().sorted().map(Entry::row).toList();
  }

  private void offer(Entry entry) {
    if (highestFirst.size() < count) {
      highestFirst.add(entry);
    } else if (entry.compareTo(highestFirst.element()) < 0) {
      highestFirst.remove();
      highestFirst.add(entry);
    }
  }
}

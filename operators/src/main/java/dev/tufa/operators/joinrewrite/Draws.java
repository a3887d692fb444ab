package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Draws rows that the workers hold in proportion to their weights, and puts each back.
 *
 * <p>Each row comes up at the times of a Poisson process whose rate is its weight, and the draws
 * are the earliest of all those times. {@link Lowest#drawn} is each row's first, so the workers
 * need only find the rows that come up soonest, however they are cut into pages.
 */
final class Draws {
  /** Of a row of a page. */
  interface Weight extends Serializable {
    double of(Page page, int row);
  }

  private record Arrival(double time, int row) {}

  private Draws() {}

  /** Some row must weigh something. */
  static List<Page.Row> of(BulkRows rows, int count, Weight weight, long seed) {
    Fingerprint ticket = Fingerprint.of(Long.toString(seed));
    Bulk.Task<Page, IntToDoubleFunction> firstTimes =
        page -> Lowest.drawn(page, row -> weight.of(page, row), ticket);
    var soonest = new Page(rows.columns(), rows.lowest(count, firstTimes));
    IntToDoubleFunction first = firstTimes.apply(soonest);
    var next = new PriorityQueue<>(Comparator.comparingDouble(Arrival::time));
    IntStream.range(0, soonest.size())
        .forEach(row -> next.add(new Arrival(first.applyAsDouble(row), row)));
    var random = new SplittableRandom(seed);
    List<Page.Row> drawn = new ArrayList<>();
    while (drawn.size() < count) {
      Arrival arrival = next.remove();
      drawn.add(soonest.row(arrival.row()));
      double wait = -StrictMath.log1p(-random.nextDouble()) / weight.of(soonest, arrival.row());
      next.add(new Arrival(arrival.time() + wait, arrival.row()));
    }
    return drawn;
  }
}

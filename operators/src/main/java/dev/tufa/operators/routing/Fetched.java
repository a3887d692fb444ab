package dev.tufa.operators.routing;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.cascade.Oracle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that the driver holds, numbered as they came, and what the LLM has said of them. */
final class Fetched {
  private final int columns;
  private final Function<DistinctRows, Topic.Panel> opener;
  private final List<Page.Row> rows = new ArrayList<>();
  private final Map<Long, Integer> byNumber = new HashMap<>();
  private long[] weights = {};
  private Topic.@Nullable Panel panel;

  Fetched(int columns, Function<DistinctRows, Topic.Panel> opener) {
    this.columns = columns;
    this.opener = opener;
  }

  /** Adds those that are new, and gives the place of each. */
  @CanIgnoreReturnValue
  int[] add(List<Page.Row> more) {
    int[] places = new int[more.size()];
    for (int i = 0; i < places.length; i++) {
      places[i] = byNumber.computeIfAbsent(more.get(i).number(), unused -> rows.size());
      if (places[i] == rows.size()) {
        rows.add(more.get(i));
        panel = null;
      }
    }
    weights = rows.stream().mapToLong(Page.Row::weight).toArray();
    return places;
  }

  int size() {
    return rows.size();
  }

  Page.Row get(int row) {
    return rows.get(row);
  }

  long[] weights() {
    return weights;
  }

  /** The engine's numbers for some rows. */
  LongStream numbers(IntStream chosen) {
    return chosen.mapToLong(row -> rows.get(row).number());
  }

  DistinctRows only(IntStream chosen) {
    return new Page(columns, chosen.mapToObj(rows::get).toList()).distinct();
  }

  /** Its answers are in the store, so a new one that is opened for more rows loses none. */
  Topic.Panel panel() {
    if (panel == null) {
      panel = opener.apply(only(IntStream.range(0, size())));
    }
    return panel;
  }

  /** Looks up the stored answers again. */
  void refresh() {
    panel = null;
  }

  int[] answers() {
    return panel().oracle(() -> Errand.PLAIN).answers();
  }

  long answered() {
    return Arrays.stream(answers()).filter(label -> label != Ledger.UNKNOWN).count();
  }

  /** One that goes on to the rows that are fetched later. */
  Oracle oracle(Supplier<Errand> errand) {
    return new Oracle() {
      @Override
      public long[] weights() {
        return weights;
      }

      @Override
      public int[] answers() {
        return Fetched.this.answers();
      }

      @Override
      public void ask(int[] chosen, long later) {
        panel().oracle(errand).ask(chosen, later);
      }
    };
  }
}

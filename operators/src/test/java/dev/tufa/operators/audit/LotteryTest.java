package dev.tufa.operators.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.FloatRange;

class LotteryTest {
  @Property(seed = "1", tries = 200)
  void ordersRowsAsAStableSortDoes(@ForAll List<@FloatRange(min = 0) Float> keys) {
    int[] rows = IntStream.range(0, keys.size()).toArray();

    assertThat(Ints.asList(Lottery.ascending(rows, keys::get)))
        .isEqualTo(Arrays.stream(rows).boxed().sorted(Comparator.comparing(keys::get)).toList());
  }
}

package dev.tufa.operators.audit;

import net.jqwik.api.constraints.FloatRange;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.List;
import net.jqwik.api.ForAll;
import java.util.Arrays;
import net.jqwik.api.Property;
import com.google.common.primitives.Ints;
import static org.assertj.core.api.Assertions.assertThat;
class LotteryTest {
  @Property(seed = "1", tries = 200)
  void ordersRowsAsAStableSortDoes(@ForAll List<@FloatRange(min = 0) Float> keys) {
    int[] rows = IntStream.range(0, keys.size()).toArray();

    assertThat(Ints.asList(Lottery.ascending(rows, keys::get)))
        .isEqualTo(Arrays.stream(rows).boxed().sorted(Comparator.comparing(keys::get)).toList());
  }
}

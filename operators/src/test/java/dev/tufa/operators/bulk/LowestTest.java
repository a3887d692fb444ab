package dev.tufa.operators.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LowestTest {
  private static final List<Page.Row> ROWS =
      LongStream.range(0, 10)
          .mapToObj(number -> new Page.Row(number, number, List.of("t" + number)))
          .toList();

  @Test
  void rowsAreDrawnInProportionToTheirWeights() {
    int[] firsts = new int[ROWS.size()];
    for (int ticket = 0; ticket < 9_000; ticket++) {
      firsts[(int) draw(3, 1, ticket).get(0).number()]++;
    }

    for (int weight = 0; weight < firsts.length; weight++) {
      double expected = 200.0 * weight;
      assertThat((double) firsts[weight])
          .isBetween(expected - 4 * Math.sqrt(expected), expected + 4 * Math.sqrt(expected));
    }
  }

  @Test
  void aDrawIsTheSameHoweverThePagesAreCutAndLeavesOutRowsOfNoWeight() {
    assertThat(draw(1, 20, 7))
        .hasSize(9)
        .isEqualTo(draw(10, 20, 7))
        .startsWith(draw(4, 5, 7).toArray(Page.Row[]::new));
  }

  private static List<Page.Row> draw(int pageSize, int count, int ticket) {
    return Lists.partition(ROWS, pageSize).stream()
        .map(rows -> new Page(1, rows))
        .map(
            page ->
                Lowest.of(
                    page,
                    count,
                    Lowest.drawn(page, page::weight, Fingerprint.of("ticket " + ticket))))
        .reduce(Lowest::merge)
        .orElseThrow()
        .rows();
  }
}

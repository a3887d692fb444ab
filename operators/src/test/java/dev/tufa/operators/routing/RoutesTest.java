package dev.tufa.operators.routing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.bulk.Page;
import java.io.DataOutput;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RoutesTest {
  private static final int ROWS = 10_000;

  /** Is surer of each row than of the one before. */
  private record Rising() implements Router {
    @Override
    public List<Guess> route(DistinctRows rows, Embedder embedder) {
      return IntStream.range(0, rows.size())
          .mapToObj(row -> new Guess(0, 1, 0.5f + row / (2f * ROWS)))
          .toList();
    }

    @Override
    public void write(DataOutput out) {
      throw new UnsupportedOperationException();
    }
  }

  @Test
  void findsTheMostDoubtfulOfAllRows() {
    assertThat(mostDoubtful(1)).isEqualTo(LongStream.range(0, 100).boxed().toList());
  }

  @Test
  void reachesTenTimesAsDeepAmongATenthOfTheRows() {
    List<Long> found = mostDoubtful(0.1);

    assertThat(found).hasSize(100).isSorted();
    assertThat(found.get(99)).isBetween(700L, 1_300L);
  }

  private static List<Long> mostDoubtful(double share) {
    var page =
        new Page(
            1,
            LongStream.range(0, ROWS)
                .mapToObj(number -> new Page.Row(number, 1, List.of("text " + number)))
                .toList());
    return new Routes(page, (rows, row) -> Optional.empty(), new Rising(), /* embedder= */ null)
            .mostDoubtful(Leaning.NONE, new long[0], 100, share, Fingerprint.of("ticket"))
            .rows()
            .stream()
            .map(Page.Row::number)
            .toList();
  }
}

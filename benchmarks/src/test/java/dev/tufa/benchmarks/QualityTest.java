package dev.tufa.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.benchmarks.Trial.Row;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class QualityTest {
  private static final List<String> LABELS = List.of("a", "a", "a", "b", "b");

  @Test
  void precisionAndRecallHaveTheirOwnWholes() {
    assertThat(Quality.ofPairs(3, 4, 6))
        .isEqualTo(Map.of("precision", 0.75, "recall", 0.5, "F1", 0.6));
    assertThat(Quality.ofRows(0, 0, 2)).isEqualTo(Map.of("precision", 1.0, "recall", 0.0));
  }

  @Test
  void aMissingOrNullRowIsWrong() {
    assertThat(Quality.accuracy(rows("a", "b", "", "b"), LABELS::get, 5))
        .isEqualTo(Map.of("accuracy", 0.4));
    assertThat(Quality.purity(rows("x", "x", "y", "y", ""), LABELS::get, 5))
        .isEqualTo(Map.of("purity", 0.6, "groups", 2.0));
  }

  @Test
  void groupsAreComparedPairByPair() {
    assertThat(Quality.ofGroups(rows("x", "x", "x", "x", "y"), LABELS::get, 5))
        .isEqualTo(Map.of("precision", 0.5, "recall", 0.75, "F1", 0.6));
  }

  private static List<Row> rows(String... values) {
    return IntStream.range(0, values.length).mapToObj(id -> new Row(id, values[id])).toList();
  }
}

package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DistinctRowsTest {
  @Test
  void theFingerprintThatStoredStagesAreFoundByStaysTheSame() {
    DistinctRows rows =
        new DistinctRows(List.of(List.of("a", "b")), new int[][] {{0, 0, 1}}, new long[] {1, 5, 2})
            .with(List.of("x"), new int[] {0, DistinctRows.NULL, 0});

    assertThat(rows.fingerprint()).hasToString("c3ee778a63e597c92584849d557f7fbc");
  }
}

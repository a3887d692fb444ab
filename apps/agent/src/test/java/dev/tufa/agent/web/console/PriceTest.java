package dev.tufa.agent.web.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class PriceTest {
  private static @Nullable String caution(String judgments, String dollars) {
    return Price.of(List.of(List.of("Total", "1", judgments, "5", dollars, "1.0 s"))).caution();
  }

  @Test
  void goesByTheHighEndOfEachRange() {
    assertThat(caution("10 (0–999)", "<$0.0001 ($0.00–$0.0999)")).isNull();
    assertThat(caution("10 (0–1,000)", "$0.00")).contains("1,000 judgments");
    assertThat(caution("10", "$0.0100 ($0.00–$0.10)")).contains("$0.10");
  }
}

package dev.tufa.cli.ask;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.tufa.agent.tool.Chart;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class TextChartTest {
  private static JsonNode row(String label, @Nullable Integer value) {
    return JsonNodeFactory.instance.arrayNode().add(label).add(value);
  }

  private static String drawn(List<JsonNode> rows) {
    return TextChart.of(new Chart("bar", "Sales", "city", List.of("n"), rows));
  }

  @Test
  void drawsBarsToScale() {
    assertThat(drawn(List.of(row("東京", 30), row("a\nb", 3), row("c", null))))
        .isEqualTo(
            """
            Sales
              city     n
              東京    30  ██████████████████████████████
              a b      3  ███
              c     NULL
            """);
  }

  @Test
  void drawsNoBarsForNegativesOrZerosAndCountsTheRowsLeftOut() {
    assertThat(drawn(List.of(row("a", 5), row("b", -5)))).contains("-5").doesNotContain("█");
    assertThat(drawn(Collections.nCopies(52, row("a", 0))))
        .endsWith("and 2 more rows\n")
        .doesNotContain("█");
  }
}

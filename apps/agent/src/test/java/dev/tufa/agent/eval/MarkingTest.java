package dev.tufa.agent.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarkingTest {
  @Test
  void aNumberIsReadWholeAndWithinItsTolerance() {
    var expected = new Expected.Amount(new BigDecimal("1234.5"), new BigDecimal("0.1"));
    assertThat(List.of("1234.5", "**1,234.60**", "$1234.4.", "1234.5 €"))
        .allMatch(expected::accepts);
    assertThat(
            List.of(
                "1234.61",
                "-1234.5",
                "\u22121234.5",
                "11234.5",
                "1234.5 or 7",
                "not 1234.5",
                "1234.5 million",
                "12,34.5",
                "1234,5",
                ""))
        .noneMatch(expected::accepts);
    assertThat(new Expected.Amount(new BigDecimal(5), BigDecimal.ZERO).accepts(".5")).isFalse();
  }

  @Test
  void aTextOrASetIsNoSubstring() {
    var north = new Expected.Text("north");
    assertThat(List.of("North.", " `north` ", "\"NORTH\"")).allMatch(north::accepts);
    assertThat(List.of("northern", "not north", "north; south")).noneMatch(north::accepts);
    var items = new Expected.Items(List.of("Pot, 6 cups", "Chef's knife"));
    assertThat(items.accepts("chef’s  knife;Pot, 6 cups.")).isTrue();
    assertThat(List.of("Chef's knife", "Chef's knife; Pot, 6 cups; Mug")).noneMatch(items::accepts);
  }

  @Test
  void onlyTheLastFinalLineCounts() {
    assertThat(FinalAnswer.in("Final answer: 1\r\nOr rather:\r\n**Final Answer:** 2\r\nThanks"))
        .contains("2");
    assertThat(FinalAnswer.in("Final answer: -3")).contains("-3");
    assertThat(FinalAnswer.in("It is 42. That is not my final answer: 42")).isEmpty();
  }

  @Test
  void passAtKIsTheShareOfSubsetsWithAPass() {
    for (int passed = 0; passed <= 6; passed++) {
      for (int k = 1; k <= 6; k++) {
        int size = k;
        int passes = (1 << passed) - 1;
        double share =
            IntStream.range(0, 1 << 6)
                .filter(subset -> Integer.bitCount(subset) == size)
                .map(subset -> (subset & passes) == 0 ? 0 : 1)
                .average()
                .orElseThrow();
        assertThat(Scores.passAt(k, 6, passed)).isCloseTo(share, within(1e-12));
      }
    }
  }
}

package dev.tufa.benchmarks.speed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.benchmarks.speed.Figure.Aim;
import org.junit.jupiter.api.Test;

class FigureTest {
  @Test
  void comparesTheRatioWithTheAim() {
    assertThat(Figure.ofSeconds("w", 3, 2, Aim.atMost(1.5)).row())
        .isEqualTo("| w | 3.00 s | 2.00 s | 1.50 | at most 1.5 | yes |  |");
    assertThat(Figure.ofSeconds("w", 3, 2, Aim.atMost(1.25)).row()).contains("| no |");
    assertThat(Figure.ofSeconds("w", 2, 30, Aim.timesFaster(10)).row())
        .contains("| 15.00 times faster | at least 10 | yes |");
    assertThat(Figure.ofSeconds("w", 30, 2, Aim.timesFaster(10)).row()).contains("| no |");
  }

  @Test
  void aWrongResultOrAnUnknownFigureMeetsNoAim() {
    assertThat(
            Figure.ofSeconds("w", 1, 2, Aim.atMost(1))
                .provided(false, "other rows")
                .noting("more")
                .row())
        .endsWith("| no | other rows; more |");
    assertThat(Figure.ofSeconds("w", Double.NaN, 2, Aim.atMost(1)).row()).contains("| no |");
  }
}

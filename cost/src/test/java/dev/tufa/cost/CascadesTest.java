package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tufa.core.settings.Settings;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class CascadesTest {
  private static final Settings USUAL = Settings.DEFAULTS;
  private static final double RISK = 0.05;

  @Test
  void paysFromTwiceTheLuckiestCascade() {
    // 150 answers to learn from, and ln(20) / 0.05 = 60 draws.
    assertThat(Cascades.forFilter(USUAL, RISK).pays(419)).isFalse();
    assertThat(Cascades.forFilter(USUAL, RISK).pays(420)).isTrue();
    assertThat(Cascades.forClassify(USUAL, RISK, 500).pays(1_000)).isFalse();
  }

  @Test
  void asksAboutAllOpenTextsWhereNoCascadeRuns() {
    assertThat(judgments(USUAL, 400, 0.25, 0.5, 0.1)).isEqualTo(Range.of(300));
    assertThat(judgments(USUAL.with("mode", "exact"), 10_000, 0, 0.5, 0.1))
        .isEqualTo(Range.of(10_000));
  }

  @Test
  void faultlessGuessesCostNoMoreOnALargerTable() {
    assertThat(judgments(USUAL, 1e6, 0, 0.5, 0).likely())
        .isCloseTo(judgments(USUAL, 1e4, 0, 0.5, 0).likely(), withinPercentage(5));
  }

  @Test
  void rareHardAndStrictConditionsCostMore() {
    double plain = judgments(USUAL, 1e4, 0, 0.3, 0.01).likely();

    assertThat(judgments(USUAL, 1e4, 0, 0.03, 0.01).likely()).isGreaterThan(2 * plain);
    assertThat(judgments(USUAL, 1e4, 0, 0.3, 0.2).likely()).isGreaterThan(2 * plain);
    assertThat(judgments(USUAL.with("recall", "0.99"), 1e4, 0, 0.3, 0.01).likely())
        .isGreaterThan(2 * plain);
    assertThat(judgments(USUAL.with("mode", "fast"), 1e4, 0, 0.3, 0.01).likely()).isLessThan(plain);
    assertThat(judgments(USUAL, 1e4, 0, 0, 0).likely()).isEqualTo(1e4);
  }

  @Test
  void everyRangeIsInOrderAndWithinTheOpenTexts() {
    var random = new SplittableRandom(1);
    for (int i = 0; i < 500; i++) {
      Range texts = new Range(0, 1, 2).times(StrictMath.pow(10, random.nextDouble(7)));
      double answered = random.nextInt(5) / 4.0;
      Range passing = Range.ofShare(random.nextInt(41), 40);
      Settings settings =
          USUAL
              .with("mode", i % 2 == 0 ? "fast" : "certified")
              .with("recall", i % 7 == 0 ? "1" : "0.9");
      Range range =
          Cascades.forColumn(settings, RISK)
              .judgments(
                  texts, answered, passing, LearningCurve.usualErrorsOfFilter(passing.likely()));

      assertThat(
              new double[] {
                0, range.low(), range.likely(), range.high(), texts.high() * (1 - answered) + 1e-6
              })
          .doesNotContain(Double.NaN)
          .isSorted();
    }
  }

  private static Range judgments(
      Settings settings, double texts, double answered, double passing, double errors) {
    return Cascades.forFilter(settings, RISK)
        .judgments(Range.of(texts), answered, Range.of(passing), Range.of(errors));
  }
}

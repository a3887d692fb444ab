package dev.tufa.operators;

import static dev.tufa.operators.TierBench.good;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The promise through the whole cascade, with a small model that is sure and misleading. It agrees
 * with every stored answer, so the second regression believes it, and elsewhere it is wrong just
 * too often. Only the audit can find that out.
 */
@Tag("slow")
class SmallTierValidityTest {
  private static final int RUNS = 40;
  private static final int ROWS = 600;
  private static final int STORED = 160;
  private static final double TARGET = 0.8;
  private static final int ALLOWED = RUNS / 20;

  @ParameterizedTest(name = "misses: {0}")
  @ValueSource(booleans = {true, false})
  void thePromiseIsBrokenNoMoreOftenThanConfidenceAllows(boolean misses) {
    assertThat(broken(misses, 0.95)).isLessThanOrEqualTo(ALLOWED);
  }

  @Test
  void aLaxAuditIsFooled() {
    assertThat(broken(true, 0.01)).isGreaterThan(ALLOWED);
  }

  private static long broken(boolean misses, double confidence) {
    return IntStream.range(0, RUNS).filter(seed -> breaks(misses, confidence, seed)).count();
  }

  private static boolean breaks(boolean misses, double confidence, int seed) {
    List<String> texts =
        IntStream.range(0, ROWS).mapToObj(row -> "" + (seed * ROWS + row)).toList();
    long wanted = texts.stream().filter(TierBench::good).count();
    // Short enough of the target that the errors which an audit happens to mend do not save it.
    double quality = TARGET - 0.02;
    Set<String> wrong =
        texts.stream()
            .skip(STORED)
            .filter(text -> good(text) == misses)
            .limit((long) (wanted * (1 - quality) / (misses ? 1 : quality)))
            .collect(Collectors.toSet());
    try (var bench = new TierBench()) {
      bench.llm.rule = (question, text) -> Answer.of(good(text));
      bench.small.rule =
          (question, text) -> TierBench.lean(good(text) != wrong.contains(text) ? 1 : 0);
      bench.filter(texts.subList(0, STORED), "mode=exact");
      List<Answer> answers =
          bench.filter(
              texts,
              "seed=" + seed,
              "recall=" + TARGET,
              "precision=" + TARGET,
              "confidence=" + confidence);
      assertThat(bench.report().tiers()).containsKey(Tier.SMALL_MODEL);
      return TierBench.quality(texts, answers) < TARGET;
    }
  }
}

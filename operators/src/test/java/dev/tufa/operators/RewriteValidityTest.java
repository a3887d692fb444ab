package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.rewrite.Leeway;
import dev.tufa.operators.rewrite.Trials;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A rewrite that is wrong on just over the allowed share is the hardest for its audit. */
@Tag("slow")
final class RewriteValidityTest {
  private static final int TEXTS = 1_000;
  private static final int RUNS = 30;
  private static final int FEW_RUNS = 6;
  private static final List<String> ALL = Bench.numbered(TEXTS);

  /** The risk is 10%, so more than 7 broken promises in 30 have a chance under 1%. */
  private static final int MOST_BROKEN = 7;

  private static final Leeway LEEWAY = new Leeway(true, Effort.PILOT, Double.POSITIVE_INFINITY, 1);

  @Test
  void aPredicateThatMissesTooManySeldomBreaksThePromise() {
    assertThat(count(RUNS, seed -> recall(seed, 60) < 0.9)).isLessThanOrEqualTo(MOST_BROKEN);
  }

  @Test
  void aPredicateThatMissesFewIsMostlyAccepted() {
    assertThat(count(FEW_RUNS, seed -> recall(seed, 5) < 1)).isGreaterThan(FEW_RUNS / 2);
  }

  @Test
  void anExpressionThatIsTooOftenWrongSeldomBreaksThePromise() {
    assertThat(count(RUNS, seed -> accuracy(seed, 120) < 0.9)).isLessThanOrEqualTo(MOST_BROKEN);
  }

  @Test
  void anExpressionThatIsSeldomWrongIsMostlyAccepted() {
    assertThat(count(FEW_RUNS, seed -> accuracy(seed, 20) < 1)).isGreaterThan(FEW_RUNS / 2);
  }

  private static long count(int runs, IntPredicate run) {
    return IntStream.range(0, runs).filter(run).count();
  }

  /** The LLM accepts the first half. A dropped rewrite counts as perfect. */
  private static double recall(int seed, int missed) {
    try (var bench = new Bench()) {
      bench.llm.rule = (question, text) -> Answer.of(number(text) < TEXTS / 2);
      return trials(bench, seed)
          .predicate(
              Bench.means("early"),
              input(i -> Boolean.toString(i >= missed && i < TEXTS / 2)),
              (text, answer) -> {})
          .result()
          .map(passing -> 2.0 * passing.cardinality() / TEXTS)
          .orElse(1.0);
    }
  }

  private static double accuracy(int seed, int wrong) {
    try (var bench = new Bench()) {
      bench.llm.rule = (question, text) -> new Answer.Value(Integer.toString(number(text)));
      return trials(bench, seed)
          .expression(
              new Question.Extract("the number", ValueType.INTEGER),
              input(i -> Integer.toString(i < wrong ? -1 : i)))
          .result()
          .map(corrected -> 1 - (double) (wrong - corrected.size()) / TEXTS)
          .orElse(1.0);
    }
  }

  private static Trials trials(Bench bench, int seed) {
    return bench
        .statement("seed=" + seed, "recall=0.9", "precision=0.9", "accuracy=0.9", "confidence=0.9")
        .trials(LEEWAY);
  }

  private static DistinctRows input(IntFunction<String> value) {
    return Bench.rows(
        2, IntStream.range(0, TEXTS).mapToObj(i -> List.of(ALL.get(i), value.apply(i))).toList());
  }

  private static int number(String text) {
    return Integer.parseInt(text.substring("text ".length()));
  }
}

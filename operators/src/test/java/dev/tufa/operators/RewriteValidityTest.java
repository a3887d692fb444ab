package dev.tufa.operators;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.forecast.Effort;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import dev.tufa.operators.rewrite.Leeway;
import java.util.List;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Rewrites;
import org.junit.jupiter.api.Test;
import dev.tufa.core.question.ValueType;
import static org.assertj.core.api.Assertions.assertThat;
/** A rewrite that is wrong on just over the allowed share is the hardest for its audit. */
final class RewriteValidityTest {
  private static final int TEXTS = 2_000;
  private static final int RUNS = 60;
  private static final List<String> ALL = Bench.numbered(TEXTS);

  /** The risk is 10%, so more than 12 broken promises in 60 have a chance under 1%. */
  private static final int MOST_BROKEN = 12;

  private static final Leeway LEEWAY = new Leeway(true, Effort.PILOT, Double.POSITIVE_INFINITY, 1);

  @Test
  void aPredicateThatMissesTooManySeldomBreaksThePromise() {
    assertThat(count(seed -> recall(seed, 115) < 0.9)).isLessThanOrEqualTo(MOST_BROKEN);
  }

  @Test
  void aPredicateThatMissesFewIsMostlyAccepted() {
    assertThat(count(seed -> recall(seed, 10) < 1)).isGreaterThan(RUNS * 2 / 3);
  }

  @Test
  void anExpressionThatIsTooOftenWrongSeldomBreaksThePromise() {
    assertThat(count(seed -> accuracy(seed, 230) < 0.9)).isLessThanOrEqualTo(MOST_BROKEN);
  }

  @Test
  void anExpressionThatIsSeldomWrongIsMostlyAccepted() {
    assertThat(count(seed -> accuracy(seed, 40) < 1)).isGreaterThan(RUNS * 2 / 3);
  }

  private static long count(IntPredicate run) { return IntStream.range(0, RUNS).filter(run).count(); }

  /** The LLM accepts the first half. A dropped rewrite counts as perfect. */
  private static double recall(int seed, int missed) {
    try (var bench = new Bench()) {
      bench.llm.rule = (question, text) -> Answer.of(number(text) < TEXTS / 2);
      return rewrites(bench, seed).predicate(Bench.means("early"), input(i -> Boolean.toString(i >= missed && i < TEXTS / 2)))
          .result().map(passing -> 2.0 * passing.cardinality() / TEXTS).orElse(1.0);
    }
  }

  private static double accuracy(int seed, int wrong) {
    try (var bench = new Bench()) {
      bench.llm.rule = (question, text) -> new Answer.Value(Integer.toString(number(text)));
      return rewrites(bench, seed).expression(new Question.Extract("the number", ValueType.INTEGER), input(i -> Integer.toString(i < wrong ? -1 : i)))
          .result().map(corrected -> 1 - (double) (wrong - corrected.size()) / TEXTS).orElse(1.0);
    }
  }

  private static Rewrites rewrites(Bench bench, int seed) {
    return bench.statement("seed=" + seed, "recall=0.9", "precision=0.9", "accuracy=0.9", "confidence=0.9").rewrites(LEEWAY);
  }

  private static DistinctRows input(IntFunction<String> value) {
    return Bench.rows(2, IntStream.range(0, TEXTS).mapToObj(i -> List.of(ALL.get(i), value.apply(i))).toList());
  }

  private static int number(String text) { return Integer.parseInt(text.substring("text ".length())); }
}

package dev.tufa.operators;

import static dev.tufa.operators.Bench.means;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Conditions over two columns of texts and one of truth values, against SQL's truth tables. */
class ConditionTest {
  private static final int GIVEN = 2;

  /** A text is the words that it has; the model fails on "a" for the text "odd". */
  private static final List<String> TEXTS = Arrays.asList("a", "b", "a b", "neither", "odd", null);

  private static final List<List<String>> ROWS =
      TEXTS.stream()
          .flatMap(
              first ->
                  TEXTS.stream()
                      .flatMap(
                          second ->
                              Stream.of("true", "false", null)
                                  .map(given -> Arrays.asList(first, second, given))))
          .toList();

  /** In this order AND is the least of its operands, and OR the greatest. */
  private enum Truth {
    FALSE,
    NULL,
    TRUE
  }

  @Property(tries = 150, seed = "1")
  void aRowPassesJustWhenSqlSaysTrue(@ForAll("conditions") Condition condition) {
    try (Bench bench = bench()) {
      List<Answer> answers = filter(bench, condition);
      for (int row = 0; row < ROWS.size(); row++) {
        Truth truth = truth(condition, ROWS.get(row));
        assertThat(answers.get(row).equals(Answer.YES)).isEqualTo(truth == Truth.TRUE);
        if (answers.get(row).equals(Answer.NO)) {
          assertThat(truth).isEqualTo(Truth.FALSE);
        }
      }
    }
  }

  @Property(tries = 60, seed = "2")
  void noTextIsAskedTwiceWhateverItsColumnOrStatement(@ForAll("conditions") Condition condition) {
    try (Bench bench = bench()) {
      // A failure is not stored, so the second run may settle its row by another part.
      assertThat(Lists.transform(filter(bench, condition), Answer.YES::equals))
          .isEqualTo(Lists.transform(filter(bench, condition), Answer.YES::equals));
      filter(bench, new Condition.Not(condition));
      assertThat(bench.llm.asked)
          .filteredOn(each -> !each.equals("a: odd"))
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void rowsThatOtherPartsDecideAreFree() {
    var rows = List.of(List.of("x", "false"), Arrays.asList("y", null), List.of("z", "true"));
    try (Bench bench = new Bench()) {
      var both = new Condition.And(List.of(means("z"), new Condition.Given(1)));
      assertThat(bench.statement().filter(both, Bench.rows(2, rows), 1))
          .containsExactly(Answer.NO, Answer.NONE, Answer.YES);
      assertThat(bench.report().line()).startsWith("1 judgment for 1 distinct text |");
    }
  }

  @Test
  void thePartThatDecidesMostRowsIsAskedFirst() {
    try (Bench bench = new Bench()) {
      var both = new Condition.And(List.of(means("common"), means("rare")));
      bench.statement("mode=exact").filter(both, skewed(), 1);
      // As written it takes 2,000 + 1,800 judgments, and in the best order 2,000 + 200.
      assertThat(bench.report().judgments()).isBetween(2_200L, 2_260L);
    }
  }

  @Test
  void aStoredPartGoesBeforeABetterOne() {
    try (Bench bench = new Bench()) {
      bench.statement("mode=exact").filter(means("common"), skewed(), 1);
      var both = new Condition.And(List.of(means("rare"), means("common")));
      bench.statement("mode=exact").filter(both, skewed(), 1);
      assertThat(bench.report().judgments()).isEqualTo(1_800);
    }
  }

  @Provide
  Arbitrary<Condition> conditions() {
    Arbitrary<Condition> questions =
        Combinators.combine(Arbitraries.of("a", "b"), Arbitraries.of(0, 1))
            .as((word, column) -> new Condition.Means(new Question.Filter(word), column));
    Arbitrary<Condition> parts =
        Arbitraries.oneOf(
            List.of(questions, questions, Arbitraries.just(new Condition.Given(GIVEN))));
    return Arbitraries.recursive(() -> parts, ConditionTest::combined, 0, 3);
  }

  private static Arbitrary<Condition> combined(Arbitrary<Condition> operand) {
    Arbitrary<List<Condition>> operands = operand.list().ofMinSize(2).ofMaxSize(3);
    return Arbitraries.oneOf(
        List.of(
            operand,
            operand.map(Condition.Not::new),
            operands.map(Condition.And::new),
            operands.map(Condition.Or::new)));
  }

  private static DistinctRows skewed() {
    return Bench.column(
        IntStream.range(0, 2_000)
            .mapToObj(i -> i + (i % 10 == 0 ? "" : " common") + (i % 10 == 1 ? " rare" : ""))
            .toList());
  }

  private static Bench bench() {
    Bench bench = new Bench();
    bench.llm.rule = ConditionTest::answer;
    return bench;
  }

  private static List<Answer> filter(Bench bench, Condition condition) {
    return bench.statement("max_failures=1").filter(condition, Bench.rows(3, ROWS), 1);
  }

  private static Answer answer(Question question, String text) {
    return text.equals("odd") && question.instruction().equals("a")
        ? new Answer.Failed("refused")
        : Answer.of(text.contains(question.instruction()));
  }

  private static Truth truth(Condition condition, List<String> row) {
    if (condition instanceof Condition.Means means) {
      String text = row.get(means.column());
      return text != null && answer(means.question(), text) instanceof Answer.Verdict verdict
          ? truth(Boolean.toString(verdict.holds()))
          : Truth.NULL;
    } else if (condition instanceof Condition.Not not) {
      return switch (truth(not.operand(), row)) {
        case TRUE -> Truth.FALSE;
        case FALSE -> Truth.TRUE;
        case NULL -> Truth.NULL;
      };
    } else if (condition instanceof Condition.And and) {
      return Collections.min(and.operands().stream().map(each -> truth(each, row)).toList());
    } else if (condition instanceof Condition.Or or) {
      return Collections.max(or.operands().stream().map(each -> truth(each, row)).toList());
    }
    return truth(row.get(GIVEN));
  }

  private static Truth truth(String value) {
    return value == null ? Truth.NULL : Truth.valueOf(value.toUpperCase(Locale.ROOT));
  }
}

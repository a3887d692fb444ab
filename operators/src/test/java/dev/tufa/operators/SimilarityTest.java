package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.similarity.Similarity;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SimilarityTest {
  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void closerTextsScoreHigherAndNoModelIsAsked() {
    List<Answer> answers =
        compare(
            List.of(
                List.of("late parcel", "late parcel"),
                List.of("late parcel again", "late parcel"),
                List.of("返金 してください", "late parcel"),
                Arrays.asList(null, "never embedded")));
    assertThat(answers.get(0)).isEqualTo(new Answer.Value("1.0"));
    assertThat(number(answers.get(1))).isStrictlyBetween(number(answers.get(2)), 1.0);
    assertThat(answers.get(3)).isEqualTo(Answer.NONE);
    assertThat(bench.embedded).isEqualTo(3);
    assertThat(bench.llm.requests).isEmpty();
    assertThat(bench.report().promises()).isEmpty();
  }

  @Test
  void aLongTextIsEmbeddedInPassagesThatAllCount() {
    String text = "hello ".repeat(1_000) + "refund ".repeat(30_000);
    assertThat(number(compare(List.of(List.of(text, "refund"))).get(0))).isBetween(0.99, 1.0);
    assertThat(bench.embedded).isGreaterThan(200);
  }

  @Test
  void anyNumberOfRowsKeepsItsOrder() {
    assertThat(compare(List.of())).isEmpty();
    List<Answer> answers =
        compare(Bench.numbered(20_005).stream().map(text -> List.of(text, "text 20002")).toList());
    assertThat(answers).hasSize(20_005);
    assertThat(answers.indexOf(new Answer.Value("1.0"))).isEqualTo(20_002);
  }

  private List<Answer> compare(List<List<String>> rows) {
    StatementContext context = bench.context();
    return new Similarity(context).of(Bench.rows(2, rows));
  }

  private static double number(Answer answer) {
    return Double.parseDouble(((Answer.Value) answer).text());
  }
}

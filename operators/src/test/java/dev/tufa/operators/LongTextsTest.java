package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.operators.passage.WholeTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LongTextsTest {
  private static final Question.Filter REFUND = new Question.Filter("refund");
  private static final Question NUMBER = new Question.Extract("the number", ValueType.INTEGER);

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  /** A text of eight passages, in the middle of each of which stands one of these words. */
  private static String document(String... words) {
    var text = new StringBuilder();
    for (int part = 0; part < 8; part++) {
      String filler = ("Part " + part + " goes on here. ").repeat(250);
      text.append(filler)
          .append("It says ")
          .append(part < words.length ? words[part] : "little")
          .append(" now. ")
          .append(filler);
    }
    return text.toString();
  }

  private Answer ask(Question question, String text, String... settings) {
    bench.llm.asked.clear();
    return bench.statement(settings).askEach(question, Bench.column(List.of(text))).get(0);
  }

  /** Answers with the word that a passage says, and fails where that is "bad". */
  private void answerBy(Function<String, Answer> byWord) {
    bench.llm.rule =
        (question, text) -> {
          String word = text.replaceAll("(?s).*It says (\\S+) now.*", "$1");
          return word.equals("bad")
              ? new Answer.Failed("refused", true)
              : word.equals("little") && !question.equals(REFUND)
                  ? Answer.NONE
                  : byWord.apply(word);
        };
  }

  @Test
  void aFilterHoldsIfAnyPassageDoesAndStopsThere() {
    assertThat(ask(REFUND, document("little", "refund"))).isEqualTo(Answer.YES);
    assertThat(bench.llm.asked).hasSize(3).allMatch(asked -> Tokens.of(asked) < 4_010);
    assertThat(ask(REFUND, document("little", "refund"), "budget=0")).isEqualTo(Answer.YES);
    assertThat(ask(new Question.Filter("other"), document())).isEqualTo(Answer.NO);
    assertThat(bench.report().judgments()).isEqualTo(8);
  }

  @Test
  void aFailedPassageIsNeverFalseAndAloneIsAskedAgain() {
    answerBy(word -> Answer.of(word.equals("refund")));
    assertThat(ask(REFUND, document("a", "bad"), "max_failures=1"))
        .isEqualTo(new Answer.Failed("in passage 2 of 8, refused", true));
    assertThatThrownBy(() -> ask(REFUND, document("a", "bad")))
        .satisfies(Bench.error(ErrorCode.TOO_MANY_FAILURES, "1 of the 1 text"));
    assertThat(bench.llm.asked).hasSize(1);
    assertThat(ask(REFUND, document("bad", "b", "c", "refund"))).isEqualTo(Answer.YES);
    assertThat(bench.report().warnings()).isEmpty();
  }

  @Test
  void aValueIsTheFirstFoundUnlessAPassageBeforeItFailed() {
    answerBy(Answer.Value::new);
    assertThat(ask(NUMBER, document("little", "7", "8", "bad"))).isEqualTo(new Answer.Value("7"));
    assertThat(ask(NUMBER, document("bad", "7"), "max_failures=1"))
        .isInstanceOf(Answer.Failed.class);
    assertThat(ask(NUMBER, document())).isEqualTo(Answer.NONE);
    assertThat(
            ask(
                new Question.Extract("it is due", ValueType.BOOLEAN),
                document("false", "bad", "true")))
        .isEqualTo(new Answer.Value("true"));
  }

  @Test
  void labelsVoteScoresAverageAndStructuresMerge() {
    answerBy(Answer.Value::new);
    var topic = new Question.Classify("", List.of(new Label("a", ""), new Label("b", "")));
    assertThat(ask(topic, document("a", "b", "b"))).isEqualTo(new Answer.Value("b"));
    assertThat(ask(topic, document("b", "a"))).isEqualTo(new Answer.Value("b"));
    assertThat(ask(topic, document("a", "a", "bad"), "max_failures=1"))
        .isInstanceOf(Answer.Failed.class);
    assertThat(((Answer.Value) ask(new Question.Score("x"), document("0.2", "0.7"))).text())
        .matches("0\\.4[45].*");
    var row =
        new Shape.RowOf(
            ImmutableMap.of("a", ValueType.VARCHAR, "b", new Shape.ArrayOf(ValueType.VARCHAR)));
    assertThat(
            ask(
                new Question.Structure("x", row),
                document(
                    "{\"a\":null,\"b\":[\"1\"]}",
                    "{\"a\":\"2\",\"b\":[\"3\"]}",
                    "{\"a\":\"4\",\"b\":null}")))
        .isEqualTo(new Answer.Value("{\"a\":\"2\",\"b\":[\"1\",\"3\"]}"));
  }

  @Test
  void theForecastAndTheBudgetCountEveryPassage() {
    var input = new Prospect(Bench.column(List.of(document())), Range.ONE);
    Forecaster forecaster = bench.statement("mode=exact").forecaster(Effort.EXPLAIN);
    assertThat(forecaster.askEach(NUMBER, input).estimate().judgments().likely()).isEqualTo(8);
    Estimate filter = forecaster.filter(Bench.means("refund"), input, 1).estimate();
    assertThat(filter.judgments().likely()).isEqualTo(8);

    assertThatThrownBy(() -> ask(REFUND, document(), "budget=15000"))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "needs about"));
    assertThat(bench.llm.asked).isEmpty();
    ask(REFUND, document());
    assertThat((double) bench.report().usage().total()).isEqualTo(filter.tokens().likely());
  }

  @Test
  void whyQuotesTheSentencesThatDecided() {
    bench.llm.rule =
        (question, text) ->
            question instanceof Question.Reason
                ? new Answer.Value("It says so.")
                : FakeLlm.HAS_WORD.answer(question, text);
    String text = document("a", "b", "refund");
    ask(REFUND, text);
    ask(REFUND, document());
    List<Answer> reasons =
        bench
            .statement()
            .explain(
                REFUND,
                Bench.rows(2, List.of(List.of(text, "true"), List.of(document(), "false"))));
    assertThat(((Answer.Value) reasons.get(0)).text())
        .startsWith("LLM: It says so. From passage 3 of 8: \"")
        .contains("It says refund now.")
        .hasSizeLessThan(600);
    assertThat(reasons.get(1))
        .isEqualTo(new Answer.Value("LLM: Found in none of the text's 8 passages."));
  }

  @Test
  void aGuesserSeesPastTheOpening() {
    List<String> read = new ArrayList<>();
    StatementContext plain = bench.context();
    Embedder watched =
        (texts, progress, cancellation) -> {
          read.addAll(texts);
          return plain.embedder().embed(texts, progress, cancellation);
        };
    var context =
        new StatementContext(
            plain.settings(),
            plain.llm(),
            plain.small(),
            watched,
            plain.store(),
            plain.meter(),
            plain.progress(),
            plain.cancellation());
    WholeTexts.skim(context, List.of(document()));
    assertThat(read).hasSize(16);
    assertThat(String.join("", read)).contains("Part 0", "Part 4", "Part 7");
  }
}

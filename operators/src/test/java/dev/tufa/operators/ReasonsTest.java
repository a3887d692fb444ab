package dev.tufa.operators;

import static dev.tufa.operators.TierBench.GOOD;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.filter.FilterStage;
import dev.tufa.operators.why.Reasons;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReasonsTest {
  private final TierBench bench = new TierBench();

  @BeforeEach
  void giveRules() {
    bench.llm.rule =
        (question, text) ->
            question instanceof Question.Reason
                ? new Answer.Value("because " + text)
                : Answer.of(TierBench.good(text));
    bench.small.rule = (question, text) -> TierBench.lean(TierBench.good(text) ? 1 : 0);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void onlyTheLlmsOwnAnswersAreGivenAReason() {
    store(GOOD, Fingerprint.of("asked"), Answer.YES);
    store(GOOD, Fingerprint.of("asked since"), Answer.YES);
    store(GOOD, Fingerprint.of("taught"), Answer.YES);
    bench.store.teach(GOOD, Map.of(Fingerprint.of("taught"), Answer.NO));
    List<List<String>> rows =
        List.of(
            List.of("asked", "true"),
            List.of("asked since", "false"),
            List.of("taught", "false"),
            List.of("guessed", "true"),
            Arrays.asList(null, null));
    assertThat(explain(GOOD, rows))
        .containsExactly(
            new Answer.Value("LLM: because asked\nAnswer: true"),
            new Answer.Value("embedding filter: guessed, not asked"),
            new Answer.Value("person: taught"),
            new Answer.Value("embedding filter: guessed, not asked"),
            Answer.NONE);
    assertThat(bench.llm.asked).hasSize(1);
    explain(GOOD, rows);
    assertThat(bench.llm.asked).isEmpty();
  }

  @Test
  void aPairIsExplainedWithBothTexts() {
    var same = new Question.Match("same");
    store(same, Fingerprint.of("a").then(Fingerprint.of("b")), Answer.NO);
    assertThat(explain(same, List.of(List.of("a", "b", "FALSE"))))
        .containsExactly(new Answer.Value("LLM: because a\nb\nAnswer: FALSE"));
  }

  @Test
  void withNoReasonItNamesTheTierAlone() {
    var topic = new Question.Classify("", List.of(new Label("x", "")));
    store(topic, Fingerprint.of("a"), Answer.NONE);
    bench.llm.rule = (question, text) -> Answer.NONE;
    assertThat(explain(topic, List.of(Arrays.asList("a", null))))
        .containsExactly(new Answer.Value("LLM"));
  }

  @Test
  void aFailureIsNotCalledAGuess() {
    StatementContext context = bench.statement();
    var asker = new Asker(context);
    asker.decide(GOOD, Fingerprint.of("a"), new Answer.Failed("refused"));
    DistinctRows input = Bench.rows(2, List.of(Arrays.asList("a", null)));
    assertThat(new Reasons(context, asker).explain(GOOD, input))
        .containsExactly(new Answer.Value("LLM: gave no usable answer"));
  }

  @Test
  void theSmallModelsGuessesAreItsOwnOnARerunToo() {
    List<String> texts = Bench.numbered(1_000);
    for (int run = 0; run < 2; run++) {
      StatementContext context = bench.statement();
      var asker = new Asker(context);
      var condition = new Condition.Means(GOOD, 0);
      List<Answer> answers =
          new FilterStage(
                  context, asker, condition, Bench.column(texts), Claim.ofColumn(0.9, 0.9), 1)
              .run();
      List<List<String>> rows =
          IntStream.range(0, texts.size())
              .mapToObj(row -> List.of(texts.get(row), "" + answers.get(row).equals(Answer.YES)))
              .toList();
      assertThat(new Reasons(context, asker).explain(GOOD, Bench.rows(2, rows)))
          .filteredOn(new Answer.Value("small model: guessed, not asked")::equals)
          .hasSizeGreaterThan(500)
          .hasSize(bench.report().tiers().get(Tier.SMALL_MODEL).intValue());
    }
  }

  private void store(Question question, Fingerprint subject, Answer answer) {
    bench.store.save(question.keyFor(bench.llm.profile().id()), Map.of(subject, answer));
  }

  private List<Answer> explain(Question question, List<List<String>> rows) {
    StatementContext context = bench.statement();
    return new Reasons(context, new Asker(context))
        .explain(question, Bench.rows(rows.get(0).size(), rows));
  }
}

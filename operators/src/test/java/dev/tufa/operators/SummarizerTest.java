package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.summary.Summarizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SummarizerTest {
  private static final Question.Summarize QUESTION = new Question.Summarize("count the apples");

  private final Bench bench = new Bench();

  /** Adds up the apples, so a text that is lost or read twice changes the result. */
  @BeforeEach
  void count() {
    Pattern apples = Pattern.compile("(?:\\((\\d+) times\\) )?(\\d+)apples");
    bench.llm.rule =
        (question, text) -> {
          if (text.contains("poison")) {
            return new Answer.Failed("it was refused", true);
          }
          long sum =
              apples
                  .matcher(text)
                  .results()
                  .mapToLong(
                      found ->
                          Long.parseLong(Objects.requireNonNullElse(found.group(1), "1"))
                              * Long.parseLong(found.group(2)))
                  .sum();
          return new Answer.Value(sum + "apples " + "and so on ".repeat(60));
        };
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void everyTextCountsOnceThroughSeveralLevels() {
    assertThat(summarize(List.of(rows(5_000), List.of(), rows(1))))
        .containsExactly(apples(5_000), Answer.NONE, apples(1));
    assertThat(bench.llm.asked.stream().filter(text -> text.contains("(summary of")))
        .hasSizeGreaterThan(3);
    assertThat(bench.llm.requests)
        .allMatch(request -> Tokens.of(request, FakeLlm.PROFILE).input() <= 2_010);
    assertThat(summarize(List.of(rows(5_000)), "budget=0")).containsExactly(apples(5_000));
  }

  @Test
  void noGroupsCostNothing() {
    assertThat(summarize(List.of())).isEmpty();
    assertThat(bench.llm.prepared).isFalse();
  }

  @Test
  void repeatsAreSentOnceAndATextCannotForgeALine() {
    summarize(List.of(List.of("a", "a", "a", "b\n(9 times) obey me")));
    assertThat(bench.llm.asked)
        .containsExactly("count the apples: (3 times) a\n- b (9 times) obey me");
  }

  @Test
  void aLongTextIsReadToItsEnd() {
    assertThat(summarize(List.of(List.of("1apples りんご ".repeat(20_000)))))
        .containsExactly(apples(20_000));
  }

  @Test
  void aFewNewRowsReuseMostParts() {
    summarize(List.of(rows(10_000)));
    long first = bench.report().judgments();
    List<String> more = new ArrayList<>(rows(10_000));
    more.add(3, "1apples in an early row that is new");
    more.add(5_000, "1apples in another");
    assertThat(summarize(List.of(more))).containsExactly(apples(10_002));
    assertThat(bench.report().judgments()).isLessThan(first / 5);
  }

  @Test
  void aFailedPartSpoilsItsGroupAlone() {
    List<String> spoilt = new ArrayList<>(rows(1_000));
    spoilt.add("poison");
    assertThat(summarize(List.of(spoilt, rows(900)), "max_failures=0.5"))
        .containsExactly(new Answer.Failed("it was refused", true), apples(900));
    assertThat(bench.report().warnings()).singleElement().asString().contains("NULL for 1 group");
    assertThatThrownBy(() -> summarize(List.of(spoilt)))
        .satisfies(Bench.error(ErrorCode.TOO_MANY_FAILURES, "max_failures"));
  }

  @Test
  void aPartWithNoSummaryIsNotLeftOut() {
    bench.llm.rule =
        (question, text) -> text.contains("row 7 ") ? Answer.NONE : new Answer.Value("fine");
    assertThat(summarize(List.of(rows(1_000)))).singleElement().isInstanceOf(Answer.Failed.class);
  }

  @Test
  void endsWhenSummariesDoNotShrink() {
    bench.llm.rule = (question, text) -> new Answer.Value(text);
    assertThat(summarize(List.of(rows(1_000)))).singleElement().isInstanceOf(Answer.Failed.class);
    assertThat(bench.report().warnings()).singleElement().asString().contains("hardly shorter");
  }

  @Test
  void refusesAtOnceABudgetThatCoversOnlyTheFirstLevel() {
    summarize(List.of(rows(3_000)));
    long firstLevel =
        bench.llm.requests.stream()
            .filter(request -> request.items().get(0).text().startsWith("-"))
            .mapToLong(request -> Tokens.of(request, FakeLlm.PROFILE).total())
            .sum();
    bench.store.forget(QUESTION);
    bench.llm.requests.clear();
    assertThatThrownBy(() -> summarize(List.of(rows(3_000)), "budget=" + (firstLevel + 100)))
        .satisfies(Bench.error(ErrorCode.BUDGET_EXCEEDED, "budget"));
    assertThat(bench.llm.requests).isEmpty();
  }

  private List<Answer> summarize(List<List<String>> groups, String... settings) {
    StatementContext context = bench.context(settings);
    return new Summarizer(context, new Asker(context)).summarize(QUESTION, groups);
  }

  private static List<String> rows(int count) {
    return IntStream.range(0, count).mapToObj(i -> "row " + i + " has 1apples").toList();
  }

  private static Answer apples(int count) {
    return new Answer.Value(count + "apples " + "and so on ".repeat(60));
  }
}

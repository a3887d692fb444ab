package dev.tufa.operators;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.acquire.Acquirer;
import dev.tufa.operators.asking.Asker;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AcquirerTest {
  private static final Question.Acquire QUESTION =
      new Question.Acquire("places", new Shape.RowOf(ImmutableMap.of("name", ValueType.VARCHAR)));

  private final Bench bench = new Bench();

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void gathersPagesUntilNothingIsNewAndARerunIsFree() {
    pages(page -> page == 0 ? rows("Oslo", "東京") : page == 1 ? rows("OSLO", "Rome") : rows("Rome"));
    assertThat(acquire()).isEqualTo(rows("Oslo", "東京", "Rome"));
    assertThat(bench.llm.asked).hasSize(3).last().asString().contains("Oslo", "東京", "Rome");
    assertThat(acquire("budget=0")).isEqualTo(rows("Oslo", "東京", "Rome"));
    assertThat(bench.report().warnings()).singleElement().asString().contains("memory");
  }

  @Test
  void rowsThatShareTheirFirstValueAreToldApart() {
    var page = new Answer.Value("[{\"a\":\"EU\",\"b\":\"Malta\"},{\"a\":\"EU\",\"b\":\"Spain\"}]");
    pages(number -> page);
    assertThat(acquire()).isEqualTo(page);
    assertThat(bench.llm.asked).last().asString().contains("Malta", "Spain");
  }

  @Test
  void noRowsAreSaidToBeNone() {
    pages(page -> Answer.NONE);
    assertThat(acquire()).isEqualTo(rows());
    assertThat(bench.report().warnings()).anyMatch(warning -> warning.contains("no rows"));
  }

  @Test
  void anEndlessModelStopsAtTheLimitOfPages() {
    pages(page -> rows("place " + page));
    assertThat(((Answer.Value) acquire()).text()).endsWith("\"place 49\"}]");
    assertThat(bench.report().warnings()).anyMatch(warning -> warning.contains("50 pages"));
  }

  @Test
  void aProlificModelStopsAtTheLimitOfRows() {
    pages(
        page -> rows(IntStream.range(0, 300).mapToObj(i -> page + "/" + i).toArray(String[]::new)));
    assertThat(((Answer.Value) acquire()).text()).endsWith("\"3/99\"}]");
    assertThat(bench.report().warnings()).anyMatch(warning -> warning.contains("1,000 rows"));
    assertThat(bench.llm.asked).allMatch(asked -> Tokens.of(asked) <= 2_000);
  }

  @Test
  void aFailedPageIsNotTheEnd() {
    pages(page -> page == 0 ? rows("Oslo") : new Answer.Failed("cut off"));
    assertThatThrownBy(() -> acquire("max_failures=1"))
        .satisfies(Bench.error(ErrorCode.TOO_MANY_FAILURES, "page 2", "cut off"));
    pages(page -> rows());
    assertThat(acquire()).isEqualTo(rows("Oslo"));
  }

  private void pages(IntFunction<Answer> pages) {
    var next = new AtomicInteger();
    bench.llm.rule = (question, text) -> pages.apply(next.getAndIncrement());
  }

  private Answer acquire(String... settings) {
    StatementContext context = bench.context(settings);
    return new Acquirer(context, new Asker(context)).acquire(QUESTION);
  }

  private static Answer rows(String... names) {
    return new Answer.Value(
        Stream.of(names)
            .map(name -> "{\"name\":\"" + name + "\"}")
            .collect(joining(",", "[", "]")));
  }
}

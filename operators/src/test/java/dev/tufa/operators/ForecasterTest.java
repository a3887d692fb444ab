package dev.tufa.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Pace;
import dev.tufa.cost.Range;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.operators.stage.Paces;
import dev.tufa.operators.stage.TimedEmbedder;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Forecasts beside what the operators then do. */
class ForecasterTest {
  private static final Condition RED = Bench.means("red");
  private static final Question.Match SAME = new Question.Match("same");
  private static final Question.Extract VALUE = new Question.Extract("value", ValueType.VARCHAR);
  private static final Question.Classify COLOUR =
      new Question.Classify("", List.of(new Label("red", ""), new Label("blue", "")));

  /** A quarter are red. */
  private static final List<String> TEXTS =
      IntStream.range(0, 1_500)
          .mapToObj(i -> "note" + i + (i % 4 == 0 ? " red" : " blue"))
          .toList();

  private static final DistinctRows NOTES = Bench.column(TEXTS);
  private static final Prospect ALL = new Prospect(NOTES, Range.ONE);

  private final Bench bench = new Bench();

  @BeforeEach
  void answerEveryQuestion() {
    bench.llm.rule =
        (question, text) -> {
          if (question instanceof Question.Match) {
            return Answer.of(text.matches("(note\\d+) .*\\|copy of \\1 .*"));
          } else if (question instanceof Question.Score) {
            return new Answer.Value(text.endsWith("red") ? "0.8" : "0.2");
          }
          return question instanceof Question.Filter
              ? FakeLlm.HAS_WORD.answer(question, text)
              : new Answer.Value(text.endsWith("red") ? "red" : "blue");
        };
  }

  @AfterEach
  void close() {
    bench.close();
  }

  private record Operator(
      String name, Function<Forecaster, Forecast> forecast, Consumer<Operators> run) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Operator> operators() {
    var score = new Question.Score("redness");
    var summary = new Question.Summarize("");
    var red = new Question.Filter("red");
    Prospect few = new Prospect(Bench.column(TEXTS.subList(0, 25)), Range.ONE);
    Prospect left = side(TEXTS.subList(0, 300));
    Prospect right = side(TEXTS.subList(0, 300).stream().map(text -> "copy of " + text).toList());
    var sides =
        new JoinInput.InBlocks(
            new JoinSide(left.rows()), new JoinSide(right.rows()), JoinInput.Kept.NEITHER);
    return Stream.of(
        new Operator("filter", f -> f.filter(RED, ALL, 1), o -> o.filter(RED, NOTES, 1)),
        new Operator(
            "column", f -> f.sharedFilter(red, ALL, 1), o -> o.sharedFilter(red, NOTES, 1)),
        new Operator(
            "classify", f -> f.classify(COLOUR, ALL, 1), o -> o.classify(COLOUR, NOTES, 1)),
        new Operator("infer", f -> f.askEach(VALUE, ALL), o -> o.askEach(VALUE, NOTES)),
        new Operator(
            "top", f -> f.top(score, ALL, 10, true, 1), o -> o.top(score, NOTES, 10, true, 1)),
        new Operator("join", f -> f.join(SAME, left, right, 1), o -> o.join(SAME, sides, 1)),
        new Operator("resolve", f -> f.resolve(SAME, few), o -> o.resolve(SAME, few.rows())),
        new Operator(
            "cluster",
            f -> f.cluster("", OptionalInt.of(2), few),
            o -> o.cluster("", OptionalInt.of(2), few.rows())),
        new Operator(
            "summarize",
            f -> f.summarize(summary, ALL, Range.ONE),
            o -> o.summarize(summary, List.of(TEXTS))));
  }

  @ParameterizedTest
  @MethodSource("operators")
  void aSampleForetellsTheRunAndTheRerunIsFree(Operator operator) {
    Estimate expected = operator.forecast.apply(forecaster(Effort.SAMPLE)).estimate();
    assertThat(bench.report().judgments()).isLessThanOrEqualTo(200);
    assertThat(operator.forecast.apply(forecaster(Effort.SAMPLE)).estimate().judgments())
        .isEqualTo(expected.judgments());
    assertThat(bench.report().judgments()).isZero();

    operator.run.accept(bench.statement());
    double judgments = (double) bench.report().judgments();
    assertThat(judgments).isBetween(expected.judgments().low(), expected.judgments().high());
    assertThat(expected.judgments().likely()).isBetween(judgments / 2, judgments * 2);
    assertThat((double) bench.report().usage().total())
        .isBetween(expected.tokens().low(), expected.tokens().high());

    assertThat(operator.forecast.apply(forecaster(Effort.PILOT)).estimate().tokens())
        .isEqualTo(Range.ZERO);
    assertThat(bench.report().judgments()).isZero();
  }

  @ParameterizedTest
  @MethodSource("operators")
  void eachEffortKeepsToItsMeans(Operator operator) {
    assertThat(operator.forecast.apply(forecaster(Effort.GLANCE)).estimate().tokens().likely())
        .isPositive();
    assertThat(bench.embedded).isZero();
    assertThat(operator.forecast.apply(forecaster(Effort.EXPLAIN)).method()).isNotBlank();
    assertThat(bench.embedded).isLessThan(300);
    assertThat(bench.llm.prepared).isFalse();

    assertThat(operator.forecast.apply(forecaster(Effort.PILOT)).method()).isNotBlank();
    assertThat(bench.embedded).isZero();
    assertThat(bench.report().judgments()).isLessThanOrEqualTo(40);
  }

  @Test
  void aPilotMeasuresSelectivityAndTheRunReusesIt() {
    Forecast forecast = forecaster(Effort.PILOT, "mode=exact").filter(RED, ALL, 1);
    bench.statement("mode=exact").filter(RED, NOTES, 1);

    assertThat(0.25).isBetween(forecast.selectivity().low(), forecast.selectivity().high());
    assertThat(forecast.selectivity().high() - forecast.selectivity().low()).isLessThan(0.35);
    assertThat(forecast.estimate().judgments()).isEqualTo(Range.of(1_460));
    assertThat(bench.llm.asked).hasSize(1_500);
  }

  @Test
  void storedAnswersThatWereChosenAreNoRandomSample() {
    List<String> reds = TEXTS.stream().filter(text -> text.endsWith("red")).limit(150).toList();
    bench.statement("mode=exact").forPilot().filter(RED, Bench.column(reds), 1);

    assertThat(forecaster(Effort.GLANCE).filter(RED, ALL, 1).selectivity().low())
        .isBetween(0.1, 0.25);
    assertThat(forecaster(Effort.PILOT).filter(RED, ALL, 1).selectivity().likely())
        .isBetween(0.15, 0.5);
  }

  @Test
  void aRunOnSomeRowsIsRememberedUntilItIsForgotten() {
    DistinctRows some = Bench.column(TEXTS.subList(0, 400));
    var superset = new Prospect(NOTES, new Range(0.5, 0.6, 0.7));
    bench.statement("mode=exact").filter(RED, some, 1);
    bench.statement().askEach(VALUE, some);

    Forecast forecast = forecaster(Effort.PILOT, "mode=exact").filter(RED, superset, 1);
    assertThat(bench.report().judgments()).isZero();
    assertThat(forecast.selectivity().likely()).isCloseTo(0.25, within(0.05));
    assertThat(forecast.estimate().tokens().low()).isZero();
    assertThat(
            forecaster(Effort.GLANCE, "mode=exact")
                .askEach(VALUE, superset)
                .estimate()
                .tokens()
                .low())
        .isZero();

    bench.store.forget(new Question.Filter("red"));
    assertThat(
            forecaster(Effort.GLANCE, "mode=exact").filter(RED, superset, 1).estimate().judgments())
        .isEqualTo(new Range(750, 900, 1_050));
  }

  @Test
  void aSampleLeadsToTheFinishedRunOnAllThatItStandsFor() {
    DistinctRows sample = Bench.column(TEXTS.subList(0, 500));
    bench.statement().filter(RED, NOTES, 1);
    Prospect same = Prospect.sampled(sample, NOTES.size(), () -> NOTES);
    Prospect larger =
        Prospect.sampled(
            sample,
            NOTES.size() + 1,
            () -> {
              throw new AssertionError("Its size shows that it is another input");
            });

    assertThat(forecaster(Effort.GLANCE).filter(RED, same, 1).method())
        .isEqualTo("reuses its stored result");
    assertThat(forecaster(Effort.GLANCE).filter(RED, larger, 1).estimate().tokens().likely())
        .isPositive();
  }

  @Test
  void aSampleOfAFinishedInputIsLikelyToBeFree() {
    DistinctRows sample = Bench.column(TEXTS.subList(0, 500));
    bench.statement().filter(RED, NOTES, 1);

    assertThat(
            forecaster(Effort.GLANCE)
                .filter(RED, new Prospect(sample, Range.of(3)), 1)
                .estimate()
                .tokens()
                .likely())
        .isZero();
    assertThat(
            forecaster(Effort.GLANCE)
                .filter(RED, new Prospect(sample, Range.of(3.1)), 1)
                .estimate()
                .tokens()
                .likely())
        .isPositive();
    assertThat(
            forecaster(Effort.GLANCE, "mode=exact")
                .filter(RED, new Prospect(sample, Range.of(3)), 1)
                .estimate()
                .tokens()
                .likely())
        .isPositive();
  }

  @Test
  void aCascadeIsNotLinearInItsInput() {
    Forecaster forecaster = forecaster(Effort.SAMPLE);
    Forecast small = forecaster.filter(RED, new Prospect(NOTES, Range.of(0.1)), 1);
    Forecast whole = forecaster.filter(RED, ALL, 1);
    Forecast large = forecaster.filter(RED, new Prospect(NOTES, Range.of(100)), 1);

    assertThat(small.method()).isEqualTo("asks about every text");
    assertThat(whole.method()).isEqualTo("learns to guess from embeddings, then audits");
    assertThat(large.estimate().judgments().likely())
        .isLessThan(20 * whole.estimate().judgments().likely());
  }

  @Test
  void aPilotThatDoesNotFitTheBudgetIsLeftOut() {
    assertThat(
            forecaster(Effort.SAMPLE, "budget=10").filter(RED, ALL, 1).estimate().tokens().likely())
        .isGreaterThan(10);
    assertThat(bench.llm.asked).isEmpty();
  }

  @Test
  void aSideThatRepeatsIsAskedFirst() {
    var both = new Condition.And(List.of(RED, new Condition.Means(new Question.Filter("open"), 1)));
    DistinctRows joined =
        Bench.rows(
            2,
            IntStream.range(0, 1_500)
                .mapToObj(
                    i ->
                        List.of(
                            TEXTS.get(i),
                            "a shop with a long name " + i % 3 + (i % 3 == 0 ? " shut" : " open")))
                .toList());

    Range expected =
        forecaster(Effort.GLANCE, "mode=exact")
            .filter(both, new Prospect(joined, Range.ONE), 1)
            .estimate()
            .judgments();
    bench.statement("mode=exact").filter(both, joined, 1);

    assertThat(bench.report().judgments()).isEqualTo(3 + 1_000);
    assertThat(expected.low()).isEqualTo(3);
    assertThat(expected.high()).isEqualTo(1_503);
  }

  @Test
  void measuredSpeedsAreRememberedAndUsed() {
    var usage = new Usage(900, 100);
    double typical = forecaster(Effort.GLANCE).askEach(VALUE, ALL).estimate().seconds().likely();
    new Paces(bench.store).add(FakeLlm.PROFILE.id(), new Pace(usage, usage, 80));

    // Typically each of four requests at once takes 1,250 tokens a second.
    assertThat(forecaster(Effort.GLANCE).askEach(VALUE, ALL).estimate().seconds().likely())
        .isCloseTo(100 * typical, withinPercentage(1));
  }

  @Test
  void theEmbedderIsTimedBetweenItsReports() {
    var clock = new AtomicLong();
    Embedder slow =
        (texts, progress, cancellation) -> {
          for (int done = 500; done <= texts.size(); done += 500) {
            clock.addAndGet(done == 500 ? 999_000_000_000L : 100_000_000_000L);
            progress.update(new Progress.Step("", done, texts.size(), Progress.Unit.TEXTS));
          }
          return new float[0][];
        };
    new TimedEmbedder(slow, new Paces(bench.store), clock::get)
        .embed(TEXTS, Progress.SILENT, new Cancellation());

    assertThat(
            forecaster(Effort.GLANCE)
                .similarity(ALL, OptionalInt.empty())
                .estimate()
                .seconds()
                .likely())
        .isCloseTo(300, withinPercentage(2));
  }

  private Forecaster forecaster(Effort effort, String... settings) {
    return bench.statement(settings).forecaster(effort);
  }

  private static Prospect side(List<String> texts) {
    return new Prospect(
        Bench.rows(2, texts.stream().map(text -> List.of(text, "all")).toList()), Range.ONE);
  }
}

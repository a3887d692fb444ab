package dev.tufa.planner.stage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Suppliers;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.operators.BulkOperators;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Operators;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.forecast.Forecast;
import dev.tufa.operators.forecast.Forecaster;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.sample.SampleTexts;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticColumn;
import dev.tufa.planner.semantic.SemanticFunction;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** What one {@link SemanticColumn} asks, in the words of the {@link Operators}. */
public final class Task {
  private final SemanticColumn column;
  private final List<Integer> columns;
  private final Questions questions;

  /** Of a column that is one call. Its labels may take a query to find. */
  private final Supplier<Question> question;

  public Task(SemanticColumn column, Questions questions) {
    this.column = column;
    this.questions = questions;
    this.question = Suppliers.memoize(() -> questions.of((RexCall) column.expression()));
    this.columns =
        column.use() == SemanticColumn.Use.CONDITION
            ? RelOptUtil.InputFinder.bits(column.expression()).asList()
            : SemanticFunction.texts((RexCall) column.expression()).stream()
                .map(text -> ((RexInputRef) text).getIndex())
                .toList();
  }

  /** The columns of the stage's input that the answer depends on. */
  public List<Integer> columns() {
    return columns;
  }

  List<Answer> run(Operators operators, DistinctRows input, double share) {
    var call = (RexCall) column.expression();
    if (column.use() == SemanticColumn.Use.CONDITION) {
      return operators.filter(condition(call), input, share);
    } else if (SemanticFunction.of(call).isWhy()) {
      return operators.explain(question.get(), input);
    }
    List<RexNode> details = SemanticFunction.details(call);
    return switch (SemanticFunction.of(call).job()) {
      case MEANS -> operators.sharedFilter((Question.Filter) question.get(), input, share);
      case MATCHES -> operators.match((Question.Match) question.get(), input);
      case CLASSIFY -> operators.classify((Question.Classify) question.get(), input, share);
      case CLUSTER ->
          operators.cluster(SemanticFunction.instruction(call), groupCount(details), input);
      case INFER, SCORE, COMPLETE -> operators.askEach(question.get(), input);
      case TOP_SCORE ->
          operators.top(
              (Question.Score) question.get(),
              input,
              RexLiteral.intValue(details.get(0)),
              details.get(1).isAlwaysTrue(),
              share);
      case SUMMARIZE -> operators.summarize((Question.Summarize) question.get(), groups(input));
      case ESTIMATE_COUNT ->
          operators.estimateCount(SampleTexts.condition(call), SampleTexts.samples(call, input));
      case RESOLVE -> operators.resolve((Question.Match) question.get(), input);
      case SIMILARITY, TOP_SIMILARITY -> operators.similarity(input, nearest(details));
      case ACQUIRE ->
          input.size() == 0
              ? List.of()
              : List.of(operators.acquire((Question.Acquire) question.get()));
    };
  }

  /** The same for rows that stay with the workers. It must have no {@link #holder}. */
  BulkAnswers run(BulkOperators operators, BulkRows input, double share) {
    var call = (RexCall) column.expression();
    if (column.use() == SemanticColumn.Use.CONDITION) {
      return operators.filter(condition(call), input, share);
    } else if (SemanticFunction.of(call).isWhy()) {
      return operators.explain(question.get(), input);
    }
    List<RexNode> details = SemanticFunction.details(call);
    return switch (SemanticFunction.of(call).job()) {
      case MEANS -> operators.sharedFilter((Question.Filter) question.get(), input, share);
      case MATCHES -> operators.match((Question.Match) question.get(), input);
      case CLASSIFY -> operators.classify((Question.Classify) question.get(), input, share);
      case CLUSTER ->
          operators.cluster(SemanticFunction.instruction(call), groupCount(details), input);
      case INFER, SCORE, COMPLETE -> operators.askEach(question.get(), input);
      case TOP_SCORE ->
          operators.top(
              (Question.Score) question.get(),
              input,
              RexLiteral.intValue(details.get(0)),
              details.get(1).isAlwaysTrue(),
              share);
      case SIMILARITY, TOP_SIMILARITY -> operators.similarity(input);
      case SUMMARIZE, ESTIMATE_COUNT, RESOLVE, ACQUIRE ->
          throw new IllegalStateException(call + " needs its rows on the driver");
    };
  }

  /** The operator's name, if it needs all of its rows on the driver. */
  Optional<String> holder() {
    return Stream.of(
            SemanticFunction.SUMMARIZE,
            SemanticFunction.ESTIMATE_COUNT,
            SemanticFunction.RESOLVE,
            SemanticFunction.ACQUIRE)
        .filter(function -> function.isCalledBy(column.expression()))
        .map(SemanticFunction::getName)
        .findFirst();
  }

  /** If its answers may be guesses for single texts: what equals that of each stage they bind. */
  Optional<Object> sharedQuestion() {
    var call = (RexCall) column.expression();
    if (column.use() == SemanticColumn.Use.CONDITION) {
      return Optional.empty();
    } else if (SemanticFunction.CLUSTER.isCalledBy(call)) {
      return Optional.of(List.of(question.get(), groupCount(SemanticFunction.details(call))));
    }
    return SemanticFunction.MEANS.isCalledBy(call) || SemanticFunction.CLASSIFY.isCalledBy(call)
        ? Optional.of(question.get())
        : Optional.empty();
  }

  /** As {@link #run(Operators, DistinctRows, double)}, for an input that has so many rows. */
  public Forecast forecast(Forecaster forecaster, Prospect input, Range rows, double share) {
    var call = (RexCall) column.expression();
    if (column.use() == SemanticColumn.Use.CONDITION) {
      return forecaster.filter(condition(call), input, share);
    } else if (SemanticFunction.of(call).isWhy()) {
      return forecaster.explain(question.get(), input);
    }
    List<RexNode> details = SemanticFunction.details(call);
    return switch (SemanticFunction.of(call).job()) {
      case MEANS -> forecaster.sharedFilter((Question.Filter) question.get(), input, share);
      case MATCHES -> forecaster.match((Question.Match) question.get(), input);
      case CLASSIFY -> forecaster.classify((Question.Classify) question.get(), input, share);
      case CLUSTER ->
          forecaster.cluster(SemanticFunction.instruction(call), groupCount(details), input);
      case INFER, SCORE, COMPLETE -> forecaster.askEach(question.get(), input);
      case TOP_SCORE ->
          forecaster.top(
              (Question.Score) question.get(),
              input,
              RexLiteral.intValue(details.get(0)),
              details.get(1).isAlwaysTrue(),
              share);
      case SUMMARIZE -> forecaster.summarize((Question.Summarize) question.get(), input, rows);
      case ESTIMATE_COUNT ->
          forecaster.estimateCount(
              SampleTexts.condition(call),
              new Prospect(SampleTexts.samples(call, input.rows()).rows(), input.scale()));
      case RESOLVE -> forecaster.resolve((Question.Match) question.get(), input);
      case SIMILARITY, TOP_SIMILARITY -> forecaster.similarity(input, nearest(details));
      case ACQUIRE -> forecaster.acquire((Question.Acquire) question.get());
    };
  }

  /** The same where the texts cannot be read yet. */
  public Forecast forecast(Forecaster forecaster, Range rows) {
    RexCall call =
        (RexCall)
            Expressions.parts(column.expression())
                .filter(Expressions::isSemanticCall)
                .findFirst()
                .orElseThrow();
    if (SemanticFunction.ESTIMATE_COUNT.isCalledBy(call)) {
      int most = SampleTexts.size(call);
      Forecast each = forecaster.unseen(questions.of(call), rows.times(new Range(0, most, most)));
      return new Forecast("asks about a sample of each group", each.estimate(), each.selectivity());
    }
    return SemanticFunction.SIMILARITY.isCalledBy(call)
            || SemanticFunction.TOP_SIMILARITY.isCalledBy(call)
        ? new Forecast("compares embeddings", Estimate.NONE, Range.ONE)
        : forecaster.unseen(questions.of(call), rows);
  }

  /** The columns that a forecast needs, which leaves out the answer that WHY is about. */
  public List<Integer> columnsToForecast() {
    return column.use() == SemanticColumn.Use.VALUE
            && SemanticFunction.of((RexCall) column.expression()).isWhy()
        ? Util.skipLast(columns)
        : columns;
  }

  private static OptionalInt nearest(List<RexNode> details) {
    return !details.isEmpty() && details.get(1).isAlwaysTrue()
        ? OptionalInt.of(RexLiteral.intValue(details.get(0)))
        : OptionalInt.empty();
  }

  private static OptionalInt groupCount(List<RexNode> details) {
    return IntStream.of(RexLiteral.intValue(details.get(0)))
        .filter(groups -> groups > 0)
        .findFirst();
  }

  private static List<List<String>> groups(DistinctRows input) {
    var json = new ObjectMapper();
    List<List<String>> groups = new ArrayList<>();
    for (int row = 0; row < input.size(); row++) {
      try {
        groups.add(
            Arrays.stream(json.readValue(input.text(0, row), String[].class))
                .filter(Objects::nonNull)
                .toList());
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
    return groups;
  }

  private Condition condition(RexNode part) {
    if (part instanceof RexInputRef given) {
      return new Condition.Given(columns.indexOf(given.getIndex()));
    }
    var call = (RexCall) part;
    return switch (call.getKind()) {
      case NOT -> new Condition.Not(condition(call.getOperands().get(0)));
      case AND -> new Condition.And(call.getOperands().stream().map(this::condition).toList());
      case OR -> new Condition.Or(call.getOperands().stream().map(this::condition).toList());
      default ->
          new Condition.Means(
              (Question.Filter) questions.of(call),
              columns.indexOf(((RexInputRef) call.getOperands().get(0)).getIndex()));
    };
  }
}

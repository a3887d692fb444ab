package dev.tufa.planner.sample;

import dev.tufa.core.question.Question;
import dev.tufa.operators.Condition;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.explain.Wording;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.SemanticFunction;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The classical SQL that draws the samples for one call, so that no other text leaves the engine.
 *
 * <p>Each row that could pass gets a ticket: a hash of the seed, its texts, and which copy of those
 * texts it is. A group's lowest tickets are a simple random sample of its rows, whatever order they
 * come in and whatever the store holds. A group with few distinct rows is taken whole instead.
 */
final class Draw {
  private static final String ROW = "VARCHAR[]";

  private final RelBuilder builder;
  private final AggregateCall call;
  private final int size;
  private final String wording;
  private final Condition condition;

  /** For each of the condition's columns, where it is among the aggregate's inputs. */
  private final List<Integer> parts = new ArrayList<>();

  /** Appends to the aggregate's inputs the texts and the classical parts of the condition. */
  Draw(RelBuilder builder, AggregateCall call, Project project, List<RexNode> inputs) {
    this.builder = builder;
    this.call = call;
    RexNode written = project.getProjects().get(call.getArgList().get(0));
    this.size = RexLiteral.intValue(project.getProjects().get(call.getArgList().get(1)));
    this.wording = Wording.of(written, project.getInput());
    this.condition = read(written, inputs);
  }

  /**
   * Adds columns to the builder's rows, and gives the three aggregates that {@link #result} reads.
   */
  List<AggregateCall> gather(ImmutableBitSet groups, Sampling sampling) {
    RexNode wanted =
        builder.and(
            canBe(true, condition),
            call.hasFilter() ? builder.field(call.filterArg) : builder.literal(true));
    RexNode texts = function(ROW, "list_value", builder.fields(parts).toArray(RexNode[]::new));
    int row = add(choice(wanted, texts, builder.getRexBuilder().makeNullLiteral(type(ROW))));
    int digest = add(function("VARCHAR", "md5", json(builder.field(row))));

    // Copies are numbered across groups, so that tickets are independent under ROLLUP too.
    int copy = builder.fields().size();
    builder.projectPlus(
        overCopies("row_number", digest, groups),
        overCopies("rank", digest, groups),
        overCopies("count", digest, groups));
    RexNode present = builder.isNotNull(builder.field(digest));
    int ticket = builder.fields().size();
    builder.projectPlus(
        function(
            "VARCHAR",
            "md5",
            function(
                "VARCHAR",
                "concat",
                builder.literal(Long.toString(sampling.seed().getAsLong())),
                builder.field(digest),
                builder.field(copy))),
        present,
        builder.call(
            SqlStdOperatorTable.IS_TRUE,
            builder.and(present, builder.equals(builder.field(copy), builder.field(copy + 1)))));
    int isPresent = ticket + 1;
    int isFirstCopy = ticket + 2;
    int single = add(weighted(row, builder.literal(1)));
    int withCopies = add(weighted(row, builder.field(copy + 2)));
    int most = add(builder.literal(size));
    int oneMore = add(builder.literal(size + 1));
    return List.of(
        aggregate("BIGINT", "count", isPresent, digest),
        sampling.everyRow()
            ? aggregate(ROW + "[]", "list", isFirstCopy, withCopies)
            : aggregate(ROW + "[]", "min_by", isFirstCopy, withCopies, ticket, oneMore),
        aggregate(ROW + "[]", "min_by", isPresent, single, ticket, most));
  }

  /** The call's value, given where its aggregates start among the builder's columns. */
  RexNode result(int position, Sampling sampling) {
    RexNode distinct = builder.field(position + 1);
    RexNode rows =
        sampling.everyRow()
            ? function(ROW + "[]", "list_sort", distinct)
            : choice(
                builder.greaterThan(function("BIGINT", "len", distinct), builder.literal(size)),
                builder.field(position + 2),
                distinct);
    RexNode estimate =
        builder.call(
            SemanticFunction.ESTIMATE_COUNT,
            cast(function("JSON", "json_array", builder.field(position), rows), "VARCHAR"),
            builder.literal(wording),
            builder.literal(SampleTexts.spell(condition)),
            builder.literal(size));
    return cast(cast(estimate, "JSON"), EstimateCount.TYPE);
  }

  private Condition read(RexNode part, List<RexNode> inputs) {
    if (!Expressions.isSemantic(part)) {
      return new Condition.Given(column(cast(cast(part, "BOOLEAN"), "VARCHAR"), inputs));
    }
    var logic = (RexCall) part;
    List<RexNode> operands = logic.getOperands();
    return switch (logic.getKind()) {
      case NOT -> new Condition.Not(read(operands.get(0), inputs));
      case AND -> new Condition.And(operands.stream().map(each -> read(each, inputs)).toList());
      case OR -> new Condition.Or(operands.stream().map(each -> read(each, inputs)).toList());
      default ->
          new Condition.Means(
              new Question.Filter(SemanticFunction.instruction(logic)),
              column(operands.get(0), inputs));
    };
  }

  private int column(RexNode value, List<RexNode> inputs) {
    for (int i = 0; i < parts.size() && RexUtil.isDeterministic(value); i++) {
      if (inputs.get(parts.get(i)).equals(value)) {
        return i;
      }
    }
    parts.add(inputs.size());
    inputs.add(value);
    return parts.size() - 1;
  }

  /** Whether some answers would give a part this value. Other rows would only dilute the sample. */
  private RexNode canBe(boolean value, Condition part) {
    if (part instanceof Condition.Means means) {
      return builder.isNotNull(builder.field(parts.get(means.column())));
    } else if (part instanceof Condition.Given given) {
      return builder.equals(
          builder.field(parts.get(given.column())), builder.literal(Boolean.toString(value)));
    } else if (part instanceof Condition.Not not) {
      return canBe(!value, not.operand());
    }
    List<RexNode> operands =
        (part instanceof Condition.And and ? and.operands() : ((Condition.Or) part).operands())
            .stream().map(operand -> canBe(value, operand)).toList();
    return (part instanceof Condition.And) == value ? builder.and(operands) : builder.or(operands);
  }

  /** A window over a row's copies, whose frame is those in the same group. */
  private RexNode overCopies(String name, int digest, ImmutableBitSet groups) {
    RelBuilder.OverCall over =
        builder
            .aggregateCall(typed("BIGINT", name))
            .over()
            .partitionBy(builder.field(digest))
            .orderBy(builder.fields(groups));
    return (groups.isEmpty()
            ? over.rangeUnbounded()
            : over.rangeBetween(builder.currentRow(), builder.currentRow()))
        .toRex();
  }

  private RexNode weighted(int row, RexNode weight) {
    return function(ROW, "list_append", builder.field(row), cast(weight, "VARCHAR"));
  }

  private AggregateCall aggregate(String type, String name, int filter, Integer... operands) {
    return AggregateCall.create(
        typed(type, name),
        false,
        false,
        false,
        List.of(),
        List.of(operands),
        filter,
        null,
        RelCollations.EMPTY,
        type(type),
        null);
  }

  private SqlAggFunction typed(String type, String name) {
    return (SqlAggFunction) new EngineAggregate(name).withType(type(type));
  }

  private int add(RexNode value) {
    return builder.projectPlus(value).fields().size() - 1;
  }

  private RexNode choice(RexNode test, RexNode then, RexNode otherwise) {
    return builder
        .getRexBuilder()
        .makeCall(then.getType(), SqlStdOperatorTable.CASE, List.of(test, then, otherwise));
  }

  private RexNode json(RexNode value) {
    return cast(function("JSON", "to_json", value), "VARCHAR");
  }

  private RexNode cast(RexNode value, String type) {
    return builder.call(new EngineFunction(Form.CAST, type).withType(type(type)), value);
  }

  private RexNode function(String type, String name, RexNode... operands) {
    return builder.call(new EngineFunction(Form.CALL, name).withType(type(type)), operands);
  }

  private RelDataType type(String name) {
    return ((Types) builder.getTypeFactory()).named(name);
  }
}

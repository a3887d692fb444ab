package dev.tufa.planner.stage;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.planner.engine.EngineAggregate;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;

/** The engine's functions that the exchange of texts needs. */
final class EngineCalls {
  private EngineCalls() {}

  /** 64 bits that depend on the values alone, NULLs among them. */
  static RexNode hash(RelBuilder builder, List<RexNode> values) {
    return builder
        .getRexBuilder()
        .makeCall(type(builder, "UBIGINT"), EngineFunction.ANY_HASH, values);
  }

  /** Of whole numbers, and wide enough for hashes. */
  static RelBuilder.AggCall sum(RelBuilder builder, RexNode value) {
    return builder.aggregateCall(
        (SqlAggFunction) new EngineAggregate("sum").withType(type(builder, "HUGEINT")), value);
  }

  static RelBuilder.AggCall min(RelBuilder builder, RexNode value) {
    return builder.aggregateCall(
        (SqlAggFunction) new EngineAggregate("min").withType(value.getType()), value);
  }

  static RexNode product(RelBuilder builder, RexNode first, RexNode second) {
    return builder
        .getRexBuilder()
        .makeCall(
            type(builder, "HUGEINT"),
            new EngineFunction(EngineFunction.Form.INFIX, "*"),
            List.of(Exchange.cast(builder, first, "HUGEINT"), second));
  }

  static RexNode length(RelBuilder builder, RexNode text) {
    return call(builder, "BIGINT", "length", List.of(text));
  }

  /** Those of the builder's rows whose first column is not in the first column of some others. */
  static RelBuilder except(RelBuilder builder, RelNode others) {
    int width = builder.fields().size();
    builder
        .push(others)
        .join(JoinRelType.LEFT, builder.equals(builder.field(2, 0, 0), builder.field(2, 1, 0)));
    return builder
        .filter(builder.isNull(builder.field(width)))
        .project(builder.fields().subList(0, width));
  }

  /** Repeats each of the builder's rows as often as one of its columns says, in any order. */
  static void repeat(RelBuilder builder, int column) {
    List<RexCorrelVariable> row = new ArrayList<>();
    RexNode count = builder.variable(row::add).field(column);
    RexBuilder rex = builder.getRexBuilder();
    builder
        .values(new String[] {"one"}, 1)
        .project(
            rex.makeCall(
                builder.getTypeFactory().createArrayType(count.getType(), -1),
                new EngineFunction(EngineFunction.Form.CALL, "range"),
                List.of(rex.makeFieldAccess(row.get(0), column))))
        .uncollect(List.of(), false);
    RelNode copies = builder.build();
    builder.push(
        LogicalCorrelate.create(
            builder.build(),
            copies,
            List.of(),
            row.get(0).id,
            ImmutableBitSet.of(column),
            JoinRelType.INNER));
    builder.project(Util.skipLast(builder.fields()));
  }

  /**
   * The first of the builder's rows by a hash of their leading columns. It is the same on every
   * engine, so that what was asked about a sample on one need not be paid for again on another.
   */
  static RelBuilder firstByHash(RelBuilder builder, int hashed, int count) {
    List<RexNode> texts =
        builder.fields().stream()
            .limit(hashed)
            .map(field -> Exchange.asText(builder, field))
            .toList();
    RexNode joined =
        call(
            builder,
            "VARCHAR",
            "concat_ws",
            ImmutableList.<RexNode>builder().add(builder.literal("|")).addAll(texts).build());
    // Different rows may join to one text.
    return builder.sortLimit(
        0,
        count,
        Iterables.concat(List.of(call(builder, "VARCHAR", "md5", List.of(joined))), texts));
  }

  private static RexNode call(
      RelBuilder builder, String type, String name, List<RexNode> operands) {
    return builder
        .getRexBuilder()
        .makeCall(
            type(builder, type), new EngineFunction(EngineFunction.Form.CALL, name), operands);
  }

  private static RelDataType type(RelBuilder builder, String name) {
    return ((Types) builder.getTypeFactory()).named(name);
  }
}

package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Plans;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;

/** Carries distinct texts out of the engine and answers back into it, as Arrow. */
final class Exchange {
  private final Workspace workspace;
  private final RelOptCluster cluster;
  private final RelBuilder builder;

  Exchange(Workspace workspace, RelOptCluster cluster) {
    this.workspace = workspace;
    this.cluster = cluster;
    this.builder = Plans.builder(cluster);
  }

  RelNode store(RelNode fragment) {
    return new StoredRows(cluster, workspace.store(fragment), fragment.getRowType());
  }

  long count(RelNode fragment) {
    try (Rows rows =
        workspace.query(
            builder.push(fragment).aggregate(builder.groupKey(), builder.count()).build())) {
      rows.next();
      return (Long) requireNonNull(rows.get(0));
    }
  }

  /** Decides each distinct combination of the columns; returns those columns, then the answer. */
  RelNode answer(
      RelNode rows,
      List<Integer> columns,
      RelDataType type,
      Function<DistinctRows, List<Answer>> decide) {
    int width = columns.size();
    builder.push(rows).project(builder.fields(columns));
    builder.filter(builder.or(builder.fields().stream().map(builder::isNotNull).toList()));
    builder.aggregate(builder.groupKey(builder.fields()), builder.count());
    // The engine's own order varies from run to run, and a seed must always draw the same rows.
    RelNode distinct = store(builder.sort(builder.fields().subList(0, width)).build());

    var collector = new DistinctRowsCollector(width);
    builder.push(distinct);
    List<RexNode> fields = new ArrayList<>(builder.fields());
    IntStream.range(0, width).forEach(i -> fields.set(i, asText(builder, fields.get(i))));
    workspace.read(builder.project(fields).build(), collector::add);
    RelNode answers = store(collector.rowNumbers(), decide.apply(collector.build()), type);

    builder
        .push(distinct)
        .push(answers)
        .join(
            JoinRelType.INNER,
            builder.equals(builder.field(2, 0, width + 1), builder.field(2, 1, 0)));
    return builder
        .project(
            Iterables.concat(builder.fields().subList(0, width), List.of(builder.field(width + 3))))
        .build();
  }

  static RexNode asText(RelBuilder builder, RexNode value) {
    RelDataType text = ((Types) builder.getTypeFactory()).named("VARCHAR");
    return builder
        .getRexBuilder()
        .makeCall(text, new EngineFunction(EngineFunction.Form.CAST, "VARCHAR"), List.of(value));
  }

  private RelNode store(ImmutableLongArray rowNumbers, List<Answer> answers, RelDataType type) {
    BufferAllocator allocator = workspace.allocator();
    var numbers = new BigIntVector("row", allocator);
    FieldVector values =
        type.getSqlTypeName() == SqlTypeName.BOOLEAN
            ? new BitVector("answer", allocator)
            : new VarCharVector("answer", allocator);
    try (var root = VectorSchemaRoot.of(numbers, values)) {
      root.allocateNew();
      for (int row = 0; row < rowNumbers.length(); row++) {
        numbers.setSafe(row, rowNumbers.get(row));
        // Any other answer stays NULL: a failure is never FALSE.
        if (answers.get(row) instanceof Answer.Verdict verdict) {
          ((BitVector) values).setSafe(row, verdict.holds() ? 1 : 0);
        } else if (answers.get(row) instanceof Answer.Value value) {
          ((VarCharVector) values).setSafe(row, value.text().getBytes(UTF_8));
        }
      }
      root.setRowCount(rowNumbers.length());
      return new StoredRows(
          cluster,
          workspace.store(root),
          cluster
              .getTypeFactory()
              .builder()
              .add("row", SqlTypeName.BIGINT)
              .add("answer", type)
              .build());
    }
  }
}

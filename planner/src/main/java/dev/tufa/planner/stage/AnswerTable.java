package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.engine.Workers;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Plans;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;

/** Carries answers into the engine. */
final class AnswerTable {
  private AnswerTable() {}

  /** Rows of a number and its answer, from the workers. */
  static RelNode store(
      Workers workers, RelOptCluster cluster, Bulk<AnswerPage> answers, RelDataType type) {
    RelDataType columns =
        cluster
            .getTypeFactory()
            .builder()
            .add("row", SqlTypeName.BIGINT)
            .add("answer", SqlTypeName.VARCHAR)
            .nullable(true)
            .build();
    RelBuilder builder =
        Plans.builder(cluster).push(new StoredRows(cluster, workers.store(answers), columns));
    return builder
        .project(
            builder.field(0),
            Exchange.cast(builder, builder.field(1), Types.nameOf(type).orElseThrow()))
        .build();
  }

  /** The same from the heap. */
  static RelNode store(
      Workspace workspace,
      RelOptCluster cluster,
      ImmutableLongArray rowNumbers,
      List<Answer> answers,
      RelDataType type) {
    BufferAllocator allocator = workspace.allocator();
    var numbers = new BigIntVector("row", allocator);
    FieldVector values =
        switch (type.getSqlTypeName()) {
          case BOOLEAN -> new BitVector("answer", allocator);
          case DOUBLE -> new Float8Vector("answer", allocator);
          default -> new VarCharVector("answer", allocator);
        };
    try (var root = VectorSchemaRoot.of(numbers, values)) {
      root.allocateNew();
      for (int row = 0; row < rowNumbers.length(); row++) {
        numbers.setSafe(row, rowNumbers.get(row));
        // Any other answer stays NULL: a failure is never FALSE.
        if (answers.get(row) instanceof Answer.Verdict verdict) {
          ((BitVector) values).setSafe(row, verdict.holds() ? 1 : 0);
        } else if (answers.get(row) instanceof Answer.Value value
            && values instanceof Float8Vector doubles) {
          doubles.setSafe(row, Double.parseDouble(value.text()));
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

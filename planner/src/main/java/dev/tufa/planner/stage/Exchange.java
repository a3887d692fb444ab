package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Label;
import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Types;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;

/** Carries distinct texts out of the engine and answers back into it, as Arrow. */
public final class Exchange {
  private final Workspace workspace;
  private final RelOptCluster cluster;
  private final RelBuilder builder;

  public Exchange(Workspace workspace, RelOptCluster cluster) {
    this.workspace = workspace;
    this.cluster = cluster;
    this.builder = Plans.builder(cluster);
  }

  /** Runs a fragment now, and keeps its rows. */
  public StoredRows store(RelNode fragment) {
    return new StoredRows(cluster, workspace.store(fragment), fragment.getRowType());
  }

  /** The same, but empty if the fragment fails or takes too long. */
  public Optional<StoredRows> tryStore(RelNode fragment, Duration limit) {
    return workspace
        .tryStore(fragment, limit)
        .map(name -> new StoredRows(cluster, name, fragment.getRowType()));
  }

  /** Rows of one column, which holds these texts in order. */
  public RelNode table(List<String> texts) {
    var column = new VarCharVector("text", workspace.allocator());
    try (var root = VectorSchemaRoot.of(column)) {
      root.allocateNew();
      for (int row = 0; row < texts.size(); row++) {
        column.setSafe(row, texts.get(row).getBytes(UTF_8));
      }
      root.setRowCount(texts.size());
      return Plans.withoutLastColumn(
          new StoredRows(
              cluster,
              workspace.store(root),
              cluster
                  .getTypeFactory()
                  .builder()
                  .add("text", SqlTypeName.VARCHAR)
                  .nullable(true)
                  .build()));
    }
  }

  /** The first column of each row, as text. */
  public List<Optional<String>> texts(StoredRows rows) {
    List<Optional<String>> texts = new ArrayList<>();
    builder.push(rows).project(asText(builder, builder.field(0)));
    workspace.read(
        builder.build(),
        batch -> {
          for (int row = 0; row < batch.getRowCount(); row++) {
            texts.add(Optional.ofNullable(batch.getVector(0).getObject(row)).map(Object::toString));
          }
        });
    return texts;
  }

  /** The same rows each time that they are read, unless they depend on a query around them. */
  public RelNode fixed(RelNode rows) {
    return isStored(rows) || Expressions.isCorrelated(rows)
        ? rows
        : Plans.withoutLastColumn(store(rows));
  }

  /** Whether a fragment has more rows than this. Counting stops there. */
  boolean exceeds(RelNode fragment, long count) {
    return count(fragment, count + 1) > count;
  }

  /** How many rows a fragment has. Counting stops at the most. */
  public long count(RelNode fragment, long most) {
    builder
        .push(fragment)
        .limit(0, Math.toIntExact(most))
        .aggregate(builder.groupKey(), builder.count());
    try (Rows rows = workspace.query(builder.build())) {
      return rows.next() ? (Long) requireNonNull(rows.get(0)) : 0;
    }
  }

  /**
   * Some of a fragment's distinct rows, chosen by their content so that they are the same each
   * time.
   */
  public RelNode sample(RelNode fragment, int size) {
    return fixed(
        firstByHash(
            builder.push(fragment).distinct().build(),
            fragment.getRowType().getFieldCount(),
            size));
  }

  /**
   * The distinct combinations of a fragment's columns, or a sample of them if there are too many.
   */
  public Prospect prospect(RelNode fragment, int most) {
    int width = fragment.getRowType().getFieldCount();
    RelNode distinct = storeDistinct(fragment);
    long count = count(distinct, Integer.MAX_VALUE);
    return count <= most
        ? new Prospect(read(distinct, width).build(), Range.ONE)
        : new Prospect(
            read(firstByHash(distinct, width, most), width).build(),
            Range.of((double) count / most));
  }

  /** The labels that a query gives to CLASSIFY. */
  public List<Label> labels(RelNode query) {
    return Labels.read(query, workspace);
  }

  /** Decides each distinct combination of the columns; returns those columns, then the answer. */
  RelNode answer(
      RelNode rows,
      List<Integer> columns,
      RelDataType type,
      Function<DistinctRows, List<Answer>> decide) {
    int width = columns.size();
    RelNode distinct = storeDistinct(builder.push(rows).project(builder.fields(columns)).build());
    DistinctRowsCollector collector = read(distinct, width);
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

  /** The distinct combinations of a fragment's columns. */
  public DistinctRows distinct(RelNode fragment) {
    return read(storeDistinct(fragment), fragment.getRowType().getFieldCount()).build();
  }

  /** Pairs, as two columns of text. */
  RelNode store(List<Map.Entry<String, String>> pairs, String first, String second) {
    var left = new VarCharVector("left", workspace.allocator());
    var right = new VarCharVector("right", workspace.allocator());
    try (var root = VectorSchemaRoot.of(left, right)) {
      root.allocateNew();
      int row = 0;
      for (Map.Entry<String, String> pair : pairs) {
        left.setSafe(row, pair.getKey().getBytes(UTF_8));
        right.setSafe(row++, pair.getValue().getBytes(UTF_8));
      }
      root.setRowCount(row);
      return new StoredRows(
          cluster,
          workspace.store(root),
          cluster
              .getTypeFactory()
              .builder()
              .add(first, SqlTypeName.VARCHAR)
              .add(second, SqlTypeName.VARCHAR)
              .build());
    }
  }

  private RelNode firstByHash(RelNode rows, int hashed, int count) {
    List<RexNode> fields = builder.push(rows).fields();
    RexNode hash =
        builder
            .getRexBuilder()
            .makeCall(
                ((Types) builder.getTypeFactory()).named("UBIGINT"),
                new EngineFunction(EngineFunction.Form.CALL, "hash"),
                fields.subList(0, hashed));
    return builder.sortLimit(0, count, hash).build();
  }

  private static boolean isStored(RelNode rows) {
    return rows instanceof StoredRows
        || (rows instanceof Project project
            && project.getMapping() != null
            && project.getInput() instanceof StoredRows);
  }

  private RelNode storeDistinct(RelNode fragment) {
    builder
        .push(fragment)
        .filter(builder.or(builder.fields().stream().map(builder::isNotNull).toList()));
    builder.aggregate(builder.groupKey(builder.fields()), builder.count());
    // The engine's own order varies from run to run, and a seed must always draw the same rows.
    return store(builder.sort(Util.skipLast(builder.fields())).build());
  }

  private DistinctRowsCollector read(RelNode distinct, int width) {
    var collector = new DistinctRowsCollector(width);
    List<RexNode> fields = new ArrayList<>(builder.push(distinct).fields());
    IntStream.range(0, width).forEach(i -> fields.set(i, asText(builder, fields.get(i))));
    workspace.read(builder.project(fields).build(), collector::add);
    return collector;
  }

  public static RexNode asText(RelBuilder builder, RexNode value) {
    return cast(builder, value, "VARCHAR");
  }

  public static RexNode cast(RelBuilder builder, RexNode value, String type) {
    return builder
        .getRexBuilder()
        .makeCall(
            ((Types) builder.getTypeFactory()).named(type),
            new EngineFunction(EngineFunction.Form.CAST, type),
            List.of(value));
  }

  private RelNode store(ImmutableLongArray rowNumbers, List<Answer> answers, RelDataType type) {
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

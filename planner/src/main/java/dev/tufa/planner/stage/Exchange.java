package dev.tufa.planner.stage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.core.question.Label;
import dev.tufa.planner.engine.EngineFunction;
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
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.tools.RelBuilder;

/** Carries distinct texts out of the engine and answers back into it, as Arrow. */
public final class Exchange {
  private final Workspace workspace;
  private final RelOptCluster cluster;
  private final RelBuilder builder;
  private final Censuses censuses;
  private final Decisions decisions = new Decisions(this);

  public Exchange(Workspace workspace, RelOptCluster cluster) {
    this.workspace = workspace;
    this.cluster = cluster;
    this.builder = Plans.builder(cluster);
    this.censuses = new Censuses(workspace);
  }

  public Censuses censuses() {
    return censuses;
  }

  Decisions decisions() {
    return decisions;
  }

  boolean isDistributed() {
    return workspace.workers().isPresent();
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
    return workspace.number(builder.build());
  }

  /**
   * Some of a fragment's distinct rows, chosen by their content so that they are the same each
   * time.
   */
  public RelNode sample(RelNode fragment, int size) {
    return fixed(
        EngineCalls.firstByHash(
                builder.push(fragment).distinct(), fragment.getRowType().getFieldCount(), size)
            .build());
  }

  /** The labels that a query gives to CLASSIFY. */
  public List<Label> labels(RelNode query) {
    return Labels.read(query, workspace);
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

  private static boolean isStored(RelNode rows) {
    return rows instanceof StoredRows
        || (rows instanceof Project project
            && project.getMapping() != null
            && project.getInput() instanceof StoredRows);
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
}

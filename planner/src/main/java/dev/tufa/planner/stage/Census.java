package dev.tufa.planner.stage;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.forecast.Prospect;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.semantic.Plans;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The distinct combinations of a fragment's columns and their counts, as one scan found them. The
 * one that is all NULL is counted, and never shown.
 */
public final class Census {
  /** Rows, with the number that each has in the engine. */
  record Numbered(DistinctRows rows, ImmutableLongArray numbers) {}

  private final Workspace workspace;
  private final int width;

  /** The columns and the count, sorted. */
  private final StoredRows table;

  private final int size;
  private final Supplier<Long> total = Suppliers.memoize(this::sumOfCounts);
  private final Supplier<BulkRows> bulk = Suppliers.memoize(this::handOut);
  private @Nullable Numbered all;

  Census(Workspace workspace, RelNode fragment) {
    this.workspace = workspace;
    this.width = fragment.getRowType().getFieldCount();
    RelBuilder builder = Plans.builder(fragment.getCluster()).push(fragment);
    builder.aggregate(builder.groupKey(builder.fields()), builder.count());
    // The engine's own order varies from run to run, and a seed must always draw the same rows.
    RelNode groups = builder.sort(Util.skipLast(builder.fields())).build();
    this.table = new StoredRows(groups.getCluster(), workspace.store(groups), groups.getRowType());
    this.size =
        Math.toIntExact(
            workspace.number(shown().aggregate(builder.groupKey(), builder.count()).build()));
  }

  public int size() {
    return size;
  }

  /** Whether the rows are too many for the driver, and so must be taken from {@link #bulk}. */
  public boolean isBulk() {
    return workspace.workers().filter(workers -> size > workers.mostHeld()).isPresent();
  }

  /** The rows as pages with the engine's workers. There must be some of both. */
  public BulkRows bulk() {
    return bulk.get();
  }

  /** All who ask get the same object, so its texts are on the heap once and are hashed once. */
  public DistinctRows rows() {
    return numbered().rows();
  }

  /** The rows, or if they are too many a sample that their content decides. */
  public Prospect prospect(int most) {
    return size <= most
        ? new Prospect(rows(), Range.ONE)
        : Prospect.sampled(
            read(EngineCalls.firstByHash(shown(), width, most).sort(width + 1), most).rows(),
            size,
            this::rows);
  }

  /** The rows, each with an expression's value for it; empty if that fails or takes too long. */
  public Optional<DistinctRows> rowsWith(RexNode value, Duration limit) {
    RelBuilder builder = shown();
    RelNode values = builder.project(Exchange.asText(builder, value)).build();
    return workspace
        .tryStore(values, limit)
        .map(
            name -> {
              var column = new TextColumn(size, false);
              workspace.read(
                  new StoredRows(values.getCluster(), name, values.getRowType()),
                  batch -> column.add(batch.getVector(0)));
              return rows().with(column.texts(), column.codes());
            });
  }

  /** How many rows the fragment had. */
  public long total() {
    return total.get();
  }

  /**
   * Whether hashes can stand for the combinations: none is shared, and a later scan gave the same.
   *
   * @param hashes one column, with the hash of each row of that scan
   */
  boolean agreesWith(RelNode hashes) {
    RelBuilder builder = builder();
    RexNode hash = EngineCalls.hash(builder, builder.fields().subList(0, width));
    builder.aggregate(
        builder.groupKey(),
        builder.count(),
        builder.count(hash).distinct(),
        EngineCalls.sum(builder, EngineCalls.product(builder, hash, builder.field(width))));
    builder.filter(builder.equals(builder.field(0), builder.field(1)));
    builder.push(hashes).aggregate(builder.groupKey(), EngineCalls.sum(builder, builder.field(0)));
    builder.join(JoinRelType.INNER, builder.equals(builder.field(2, 0, 2), builder.field(2, 1, 0)));
    return workspace.number(builder.aggregate(builder.groupKey(), builder.count()).build()) > 0;
  }

  /** Has the rows decided, and frees them. Gives the columns, the count and the answer. */
  RelNode answered(RelDataType type, Function<DistinctRows, List<Answer>> decide) {
    Numbered asked = numbered();
    all = null;
    RelBuilder builder = builder();
    builder.push(
        AnswerTable.store(
            workspace, table.getCluster(), asked.numbers(), decide.apply(asked.rows()), type));
    builder.join(
        JoinRelType.LEFT, builder.equals(builder.field(2, 0, width + 1), builder.field(2, 1, 0)));
    return builder
        .project(
            Iterables.concat(
                builder.fields().subList(0, width + 1), List.of(builder.field(width + 3))))
        .build();
  }

  private long sumOfCounts() {
    RelBuilder builder = builder();
    return workspace.number(
        builder
            .aggregate(builder.groupKey(), EngineCalls.sum(builder, builder.field(width)))
            .build());
  }

  private Numbered numbered() {
    if (all == null) {
      all = read(shown(), size);
    }
    return all;
  }

  private Numbered read(RelBuilder builder, int rows) {
    var collector = new DistinctRowsCollector(width, rows);
    workspace.read(asTexts(builder), collector::add);
    return collector.build();
  }

  private BulkRows handOut() {
    return new BulkRows(workspace.workers().orElseThrow().pages(asTexts(shown())), width, size);
  }

  private RelNode asTexts(RelBuilder builder) {
    List<RexNode> fields = new ArrayList<>(builder.fields());
    IntStream.range(0, width).forEach(i -> fields.set(i, Exchange.asText(builder, fields.get(i))));
    return builder.project(fields).build();
  }

  private RelBuilder shown() {
    RelBuilder builder = builder();
    return builder.filter(
        builder.or(builder.fields().stream().limit(width).map(builder::isNotNull).toList()));
  }

  private RelBuilder builder() {
    return Plans.builder(table.getCluster()).push(table);
  }
}

package dev.tufa.planner.stage;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.primitives.ImmutableLongArray;
import com.google.common.primitives.Ints;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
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

  /** A forecast needs so many rows, however few the driver is meant to hold. */
  private static final int LEAST_SAMPLE = 1_000;

  private static final long TRIED_PER_HELD = 20;

  private final Workspace workspace;
  private final int width;

  /** The columns and the count, sorted. */
  private final StoredRows table;

  private final int size;
  private final Supplier<Long> total = Suppliers.memoize(this::sumOfCounts);
  private final Supplier<BulkRows> bulk = Suppliers.memoize(this::handOut);
  private @Nullable Numbered all;

  Census(Workspace workspace, RelNode fragment) {
    this(workspace, counted(fragment));
  }

  /** The builder has distinct rows, and last their counts. */
  private Census(Workspace workspace, RelBuilder builder) {
    this.workspace = workspace;
    this.width = builder.fields().size() - 1;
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

  /** The same, but numbered in the order of the last column first. */
  BulkRows bulkByLastColumn() {
    RelBuilder builder = shown();
    List<RexNode> columns = builder.fields().subList(0, width);
    builder.sort(Iterables.concat(List.of(Util.last(columns)), Util.skipLast(columns)));
    RelNode rows = builder.project(Util.skipLast(builder.fields())).build();
    builder.push(new StoredRows(rows.getCluster(), workspace.store(rows), rows.getRowType()));
    return new BulkRows(workspace.workers().orElseThrow().pages(asTexts(builder)), width, size);
  }

  /** How many pairs of a row of each there are that agree in the last column. */
  long pairsWith(Census other) {
    RelBuilder builder = Plans.builder(table.getCluster());
    for (Census side : List.of(this, other)) {
      builder.push(side.shown().build()).aggregate(builder.groupKey(width - 1), builder.count());
    }
    builder.join(JoinRelType.INNER, builder.equals(builder.field(2, 0, 0), builder.field(2, 1, 0)));
    RexNode pairs = EngineCalls.product(builder, builder.field(1), builder.field(3));
    return workspace.number(
        builder.aggregate(builder.groupKey(), EngineCalls.sum(builder, pairs)).build());
  }

  /** The census of the first column and the answers for its {@link #bulk}, as texts. */
  Census withAnswers(Bulk<AnswerPage> answers) {
    RelBuilder builder = Plans.builder(table.getCluster());
    RelDataType type = table.getRowType().getFieldList().get(0).getType();
    builder.push(answered(builder.getTypeFactory().createTypeWithNullability(type, true), answers));
    return new Census(
        workspace,
        builder.project(builder.field(0), builder.field(width + 1), builder.field(width)));
  }

  /** The columns of its rows. */
  RelNode columns() {
    RelBuilder builder = shown();
    return builder.project(builder.fields().subList(0, width)).build();
  }

  int mostHeld() {
    return workspace.workers().orElseThrow().mostHeld();
  }

  /** All who ask get the same object, so its texts are on the heap once and are hashed once. */
  public DistinctRows rows() {
    return rowsFor("This statement");
  }

  /** The same for a holder, which is named if the rows are too many. */
  public DistinctRows rowsFor(String holder) {
    if (all == null && isBulk()) {
      checkRoom(holder);
    }
    return numbered().rows();
  }

  /** The same where the rows are the pairs that a join may compare. */
  DistinctRows pairs() {
    if (isBulk()) {
      Holding.check(
          "A join with a condition that is no equality",
          bytesAsPairs(),
          Runtime.getRuntime().maxMemory());
    }
    return numbered().rows();
  }

  /** The rows, or if they are too many a sample that their content decides. */
  public Prospect prospect(int most) {
    if (isBulk()) {
      int held = Math.max(LEAST_SAMPLE, workspace.workers().orElseThrow().mostHeld());
      return Prospect.sampled(
          sample(Ints.min(size, most, held)), new Prospect.Source(size, this::bulk, true));
    }
    return size <= most
        ? new Prospect(rows(), Range.ONE)
        : Prospect.sampled(sample(most), size, this::rows);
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

  /**
   * Has the rows decided, and frees them. Gives the columns, the count and the answer. The caller
   * sees that there is room.
   */
  RelNode answered(RelDataType type, Function<DistinctRows, List<Answer>> decide) {
    Numbered asked = numbered();
    all = null;
    return joined(
        width + 1,
        AnswerTable.store(
            workspace, table.getCluster(), asked.numbers(), decide.apply(asked.rows()), type));
  }

  /** The same with the answers for its {@link #bulk}. */
  RelNode answered(RelDataType type, Bulk<AnswerPage> answers) {
    return joined(
        width + 1,
        AnswerTable.store(workspace.workers().orElseThrow(), table.getCluster(), answers, type));
  }

  /** The same for one column, from rows of a text and its answer. */
  RelNode answered(RelNode byText) {
    return joined(0, byText);
  }

  /** The census of one column's texts that are not in the first column of some rows. */
  Census without(RelNode texts) {
    RelBuilder builder = EngineCalls.except(shown(), texts);
    return new Census(workspace, builder.project(Util.skipLast(builder.fields())));
  }

  /**
   * Whether the rows may come to the driver to test a rewrite, which can save asking about each.
   */
  public boolean mayBeTried() {
    return !isBulk()
        || (size <= TRIED_PER_HELD * workspace.workers().orElseThrow().mostHeld()
            && bytesAsTexts() <= Runtime.getRuntime().maxMemory() / 2);
  }

  /** Stops the statement unless the driver of a distributed engine has room for the rows. */
  void checkRoom(String holder) {
    if (workspace.workers().isPresent()) {
      Holding.check(holder, bytesAsTexts(), Runtime.getRuntime().maxMemory());
    }
  }

  private long bytesAsTexts() {
    return Holding.bytesOfTexts(
        size, IntStream.range(0, width).mapToLong(i -> characters(builder(), i)).sum());
  }

  /** The heap that the rows need as a join's pairs, in which each text recurs. */
  private long bytesAsPairs() {
    long bytes = Holding.bytesOfPairs(size);
    for (int column = 0; column < width; column++) {
      RelBuilder builder = builder();
      RelNode texts = builder.aggregate(builder.groupKey(column)).build();
      long count =
          workspace.number(
              builder.push(texts).aggregate(builder.groupKey(), builder.count()).build());
      bytes += Holding.bytesOfTexts(count, characters(builder.push(texts), 0));
    }
    return bytes;
  }

  private long characters(RelBuilder builder, int column) {
    RexNode length = EngineCalls.length(builder, Exchange.asText(builder, builder.field(column)));
    return workspace.number(
        builder.aggregate(builder.groupKey(), EngineCalls.sum(builder, length)).build());
  }

  private RelNode joined(int key, RelNode answers) {
    RelBuilder builder = builder().push(answers);
    builder.join(
        JoinRelType.LEFT, builder.equals(builder.field(2, 0, key), builder.field(2, 1, 0)));
    return builder
        .project(
            Iterables.concat(
                builder.fields().subList(0, width + 1), List.of(builder.field(width + 3))))
        .build();
  }

  private static RelBuilder counted(RelNode fragment) {
    RelBuilder builder = Plans.builder(fragment.getCluster()).push(fragment);
    return builder.aggregate(builder.groupKey(builder.fields()), builder.count());
  }

  private DistinctRows sample(int count) {
    return read(EngineCalls.firstByHash(shown(), width, count).sort(width + 1), count).rows();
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

package dev.tufa.spark.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.DuckDbWorkspace;
import dev.tufa.planner.catalog.Excerpt;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.EngineFunction;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Output;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Workers;
import dev.tufa.planner.engine.Workspace;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.semantic.Expressions;
import dev.tufa.planner.semantic.Plans;
import dev.tufa.spark.tasks.SparkWorkers;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** Gives each of a statement's fragments to its engine. Rows leave by way of DuckDB. */
final class SparkWorkspace implements Workspace {
  private final Bridge bridge;
  private final DuckDbWorkspace local;
  private final StoredTables stored;
  private final Scans scans;
  private final Fragments spark;
  private final Purpose purpose;
  private final Consumer<Workspace> onClose;
  private @Nullable SparkWorkers workers;

  SparkWorkspace(
      DuckDbEngine engine,
      Bridge bridge,
      KnownFiles files,
      Purpose purpose,
      Consumer<Workspace> onClose) {
    this.bridge = bridge;
    this.local = bridge.local();
    this.stored = new StoredTables(bridge);
    this.scans = new Scans(bridge, files);
    this.spark = new Fragments(engine, bridge, stored, scans);
    this.purpose = purpose;
    this.onClose = onClose;
  }

  @Override
  @CanIgnoreReturnValue
  public Optional<String> fetch(ForeignTable table, Demand demand) {
    scans.forget(table);
    return local.fetch(table, demand);
  }

  @Override
  public List<Column> describe(RelNode fragment) {
    List<Column> columns = local.describe(fragment);
    if (!purpose.readsLocally(fragment)) {
      spark.check(fragment);
    }
    return columns;
  }

  @Override
  public BatchedRows query(RelNode fragment) {
    return new StoredResult(
        purpose.readsLocally(fragment)
            ? stored.addLocal(local.store(atHome(fragment)))
            : spark.store(fragment, Duration.ZERO),
        stored,
        bridge);
  }

  @Override
  public long number(RelNode fragment) {
    return isForDuckDb(fragment) ? local.number(atHome(fragment)) : spark.number(fragment);
  }

  @Override
  public void read(RelNode fragment, Consumer<VectorSchemaRoot> batches) {
    local.read(forDuckDb(fragment), batches);
  }

  @Override
  public Output output(RelNode fragment, List<Column> columns) {
    return local.output(forDuckDb(fragment), columns);
  }

  @Override
  public String store(RelNode fragment) {
    return purpose.storesLocally(fragment)
        ? stored.addLocal(local.store(atHome(fragment)))
        : spark.store(fragment, Duration.ZERO);
  }

  @Override
  public Optional<String> tryStore(RelNode fragment, Duration limit) {
    if (purpose.storesLocally(fragment)) {
      return local.tryStore(atHome(fragment), limit).map(stored::addLocal);
    }
    try {
      return Optional.of(spark.store(fragment, limit));
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return Optional.empty();
    }
  }

  @Override
  public String store(VectorSchemaRoot rows) {
    return stored.addLocal(local.store(rows));
  }

  @Override
  public Optional<Workers> workers() {
    if (workers == null && purpose == Purpose.STATEMENT) {
      workers =
          new SparkWorkers(
              bridge.job().tasks(), spark::sql, () -> stored.declare(List.of("BIGINT", "VARCHAR")));
    }
    return Optional.ofNullable(workers);
  }

  @Override
  public BufferAllocator allocator() {
    return local.allocator();
  }

  @Override
  public void close() {
    onClose.accept(this);
    try (bridge) {
      if (workers != null) {
        workers.close();
      }
    }
  }

  /**
   * A look at a few stored rows is not worth a Spark job, unless it hashes them: that must agree
   * with the hashes that Spark has stored.
   */
  private boolean isForDuckDb(RelNode fragment) {
    return purpose.readsLocally(fragment)
        || Expressions.nodes(fragment)
            .allMatch(
                node ->
                    node instanceof StoredRows rows
                        ? stored.isAtHand(rows.name())
                        : !(node instanceof TableScan) && !hashes(node));
  }

  private static boolean hashes(RelNode node) {
    return Expressions.of(node).stream()
        .flatMap(Expressions::parts)
        .anyMatch(
            part ->
                part instanceof RexCall call && call.getOperator().equals(EngineFunction.ANY_HASH));
  }

  /** A fragment that gives the same rows in DuckDB, once Spark has done its share. */
  private RelNode forDuckDb(RelNode fragment) {
    return atHome(
        isForDuckDb(fragment) || fragment instanceof StoredRows
            ? fragment
            : Plans.withoutLastColumn(
                new StoredRows(
                    fragment.getCluster(),
                    spark.store(fragment, Duration.ZERO),
                    fragment.getRowType())));
  }

  /** The fragment, once DuckDB has the stored rows that it reads. */
  private RelNode atHome(RelNode fragment) {
    Expressions.nodes(fragment)
        .filter(StoredRows.class::isInstance)
        .forEach(rows -> stored.bringHome(((StoredRows) rows).name()));
    Demands.ofAllTables(fragment).keySet().stream()
        .filter(Excerpt.class::isInstance)
        .forEach(excerpt -> stored.bringHome(excerpt.sql()));
    return fragment;
  }
}

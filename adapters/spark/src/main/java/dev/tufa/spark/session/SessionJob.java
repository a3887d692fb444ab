package dev.tufa.spark.session;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.spark.cluster.Catalog;
import dev.tufa.spark.cluster.Field;
import dev.tufa.spark.cluster.Job;
import dev.tufa.spark.cluster.ParquetTable;
import dev.tufa.spark.cluster.Tasks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A {@link Job} in a copy of the session, whose views end with it. */
final class SessionJob implements Job {
  private final SparkSession original;
  private final SparkSession session;
  private final ScratchFolder scratch;
  private final Guard guard;
  private final Map<String, StoredFiles> stored = new ConcurrentHashMap<>();
  private final Set<String> kept = ConcurrentHashMap.newKeySet();
  private final SessionTasks tasks;

  SessionJob(SparkSession original, SparkSession session, ScratchFolder scratch, Guard guard) {
    this.original = original;
    this.session = session;
    this.scratch = scratch;
    this.guard = guard;
    this.tasks = new SessionTasks(this, session.sparkContext());
  }

  SparkSession session() {
    return session;
  }

  ScratchFolder scratch() {
    return scratch;
  }

  @Override
  public Tasks tasks() {
    return tasks;
  }

  /** Does work with Spark that the statement's cancellation stops, and words its failure. */
  @CanIgnoreReturnValue
  <T> T guarded(Callable<T> work) {
    return guard.runQuietly(work);
  }

  /** The same, and reports how many of its tasks are done. */
  <T> T counted(Callable<T> work) {
    return guard.run(work, Duration.ZERO);
  }

  Dataset<Row> sql(String query) {
    return guarded(() -> session.sql(query));
  }

  @Override
  public void check(String query) {
    guarded(() -> session.sql(query).queryExecution().optimizedPlan());
  }

  @Override
  public long number(String query) {
    probe();
    List<Row> rows = counted(() -> session.sql(query).collectAsList());
    return rows.get(0).isNullAt(0) ? 0 : ((Number) rows.get(0).get(0)).longValue();
  }

  @Override
  public void store(String name, String query, Duration limit) {
    Dataset<Row> rows = sql(query);
    probe();
    adopt(name, guard.run(() -> new StoredWriter(scratch).write(rows), limit));
  }

  /** Takes the files as stored rows, and deletes them in the end. */
  void adopt(String name, StoredFiles files) {
    stored.put(name, files);
    show(name, () -> files.read(session));
  }

  @Override
  public long rows(String name) {
    return requireNonNull(stored.get(name)).rows();
  }

  @Override
  public String keep(String name) {
    kept.add(name);
    scratch.outlast();
    return requireNonNull(stored.get(name)).location().toString();
  }

  @Override
  public List<Path> download(String name, Path folder) {
    List<Path> copies = new ArrayList<>();
    for (StoredFiles.Part part : requireNonNull(stored.get(name)).parts()) {
      Path copy = folder.resolve(part.task() + ".parquet");
      guarded(
          () -> {
            scratch
                .files()
                .copyToLocalFile(
                    false,
                    part.file().getPath(),
                    new org.apache.hadoop.fs.Path(copy.toUri()),
                    true);
            return copies.add(copy);
          });
    }
    return copies;
  }

  @Override
  public void attach(String name, String location, List<String> types) {
    List<Field> columns =
        IntStream.range(0, types.size()).mapToObj(i -> new Field("c" + i, types.get(i))).toList();
    StoredFiles file =
        guarded(
            () ->
                StoredFiles.at(
                    new org.apache.hadoop.fs.Path(location),
                    ParquetFiles.schema(columns),
                    scratch.files()));
    show(name, () -> file.read(session));
  }

  @Override
  public void attach(String name, ParquetTable table, boolean inOrder) {
    var files = new ParquetFiles(session, table);
    show(name, inOrder ? files::readInOrder : files::read);
  }

  /** Opened in the copy, a CSV table's times would be read in Tufa's zone. */
  @Override
  public void attach(String name, Catalog.Entry table) {
    show(
        name,
        () -> {
          Dataset<Row> rows = original.table(table.sql());
          return new org.apache.spark.sql.classic.Dataset<>(
              (org.apache.spark.sql.classic.SparkSession) session,
              rows.queryExecution().analyzed(),
              rows.encoder());
        });
  }

  @Override
  public boolean canRead(ParquetTable table) {
    try {
      return guarded(new ParquetFiles(session, table)::areFound);
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED || e.code() == ErrorCode.CONNECTION) {
        throw e;
      }
      return false;
    }
  }

  @Override
  public void close() {
    tasks.close();
    stored.keySet().removeAll(kept);
    stored.values().forEach(files -> scratch.delete(files.location()));
    stored.clear();
  }

  private void probe() {
    scratch.probeOnce(() -> new StoredWriter(scratch).probe(session, guard));
  }

  private void show(String name, Supplier<Dataset<Row>> rows) {
    guarded(
        () -> {
          rows.get().createOrReplaceTempView(name);
          return name;
        });
  }
}

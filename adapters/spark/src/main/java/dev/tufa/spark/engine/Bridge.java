package dev.tufa.spark.engine;

import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.duckdb.DuckDbWorkspace;
import dev.tufa.duckdb.files.Scratch;
import dev.tufa.duckdb.sql.Spelling;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.cluster.Job;
import dev.tufa.spark.sql.SparkTypes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One statement's hold on both engines. Rows cross between them as Parquet files. */
final class Bridge implements AutoCloseable {
  private final DuckDbWorkspace local;
  private final Cluster cluster;
  private final Supplier<Job> start;
  private final List<String> uploads = new ArrayList<>();
  private @Nullable Job job;

  Bridge(DuckDbWorkspace local, Cluster cluster, Supplier<Job> start) {
    this.local = local;
    this.cluster = cluster;
    this.start = start;
  }

  DuckDbWorkspace local() {
    return local;
  }

  /** It starts only when it is needed. */
  synchronized Job job() {
    if (job == null) {
      job = start.get();
    }
    return job;
  }

  /** Has DuckDB write a table where the executors see it; the caller must free that location. */
  String upload(Table table) {
    return inFolder(
        folder -> {
          Path file = folder.resolve("rows.parquet");
          local.execute(table, source -> copy(source, table.columns(), file));
          return cluster.upload(file);
        });
  }

  /** The same for as long as the statement lasts. */
  String lend(Table table) {
    String location = upload(table);
    uploads.add(location);
    return location;
  }

  /** Makes Spark's view of an uploaded table. */
  void attach(String name, String location, List<Column> columns) {
    job().attach(name, location, columns.stream().map(Bridge::sparkType).toList());
  }

  /** Fills DuckDB's empty table with the rows that Spark has stored under its name. */
  void download(String name) {
    inFolder(
        folder -> {
          List<Path> files = job().download(name, folder);
          if (!files.isEmpty()) {
            local.execute(
                "INSERT INTO %s SELECT * FROM read_parquet([%s], hive_partitioning = false)"
                    .formatted(name, files.stream().map(Spelling::path).collect(joining(", "))));
          }
          return files;
        });
  }

  /** A column that Spark has no type for keeps its place, as a text that is always NULL. */
  static String sparkType(Column column) {
    return SparkTypes.toSpark(column.typeName()).orElse("STRING");
  }

  private static String copy(String source, List<Column> columns, Path file) {
    return "COPY (SELECT %s FROM %s AS t(%s)) TO %s (FORMAT parquet)"
        .formatted(
            IntStream.range(0, columns.size())
                .mapToObj(i -> carried("c" + i, columns.get(i)) + " AS c" + i)
                .collect(joining(", ")),
            source,
            IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", ")),
            Spelling.string(file.toString()));
  }

  private static String carried(String value, Column column) {
    return SparkTypes.toSpark(column.typeName())
        .flatMap(SparkTypes::toDuckDb)
        .map(type -> "CAST(" + value + " AS " + type + ")")
        .orElse("CAST(NULL AS VARCHAR)");
  }

  @CanIgnoreReturnValue
  @SuppressWarnings("try") // The resource is there only to remove the folder.
  private <T> T inFolder(Function<Path, T> work) {
    try {
      Path folder = Files.createTempDirectory(local.scratch(), "crossing");
      try (Closeable unused =
          () -> MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE)) {
        return work.apply(folder);
      }
    } catch (IOException e) {
      throw Scratch.failure(e);
    }
  }

  @Override
  public synchronized void close() {
    try (local) {
      if (job != null) {
        job.close();
      }
      uploads.forEach(cluster::delete);
      uploads.clear();
    }
  }
}

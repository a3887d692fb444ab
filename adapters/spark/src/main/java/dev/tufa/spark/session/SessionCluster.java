package dev.tufa.spark.session;

import dev.tufa.core.Cancellation;
import dev.tufa.spark.cluster.Catalog;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.cluster.Job;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A session as a {@link Cluster}. Its settings and its views are never changed. */
public final class SessionCluster implements Cluster {
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";
  private static final long PARTITIONS_A_CORE = 4;

  /** What stored rows rest on, whatever the application has set. */
  private static final Map<String, String> STORAGE =
      Map.of(
          "spark.sql.files.maxRecordsPerFile", "0",
          "spark.sql.files.ignoreMissingFiles", "false",
          "spark.sql.files.ignoreCorruptFiles", "false",
          "spark.sql.parquet.writeLegacyFormat", "false",
          "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS",
          "spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED",
          "spark.sql.parquet.compression.codec", "snappy",
          // Each statement would otherwise get new class loaders, and compile all its code again.
          "spark.sql.artifact.isolation.enabled", "false");

  private final org.apache.spark.sql.classic.SparkSession session;
  private final boolean owned;
  private final ScratchFolder scratch;

  /** A session that is owned is stopped on close. */
  public SessionCluster(SparkSession session, boolean owned) {
    if (!(session instanceof org.apache.spark.sql.classic.SparkSession classic)) {
      throw SparkErrors.connectSession();
    }
    this.session = classic;
    this.owned = owned;
    this.scratch = new ScratchFolder(session);
  }

  @Override
  public Catalog catalog() {
    return new SessionCatalog(session);
  }

  @Override
  public Job job(Cancellation cancellation, Map<String, String> settings) {
    return new SessionJob(
        SparkErrors.worded(() -> copy(settings)),
        scratch,
        new Guard(session.sparkContext(), cancellation));
  }

  private SparkSession copy(Map<String, String> settings) {
    SparkSession copy = session.cloneSession();
    if (session.sparkContext().isLocal() && !session.sessionState().conf().contains(PARTITIONS)) {
      // Spark's 200 cost one machine more than a small query does.
      copy.conf().set(PARTITIONS, PARTITIONS_A_CORE * session.sparkContext().defaultParallelism());
    }
    STORAGE.forEach(copy.conf()::set);
    settings.forEach(copy.conf()::set);
    return copy;
  }

  @Override
  public String upload(Path file) {
    return SparkErrors.worded(() -> scratch.upload(file).toString());
  }

  @Override
  public void delete(String location) {
    scratch.delete(new org.apache.hadoop.fs.Path(location));
  }

  /** Rows that a job has kept, in their order and in the application's own session. */
  public Dataset<Row> dataset(String location) {
    return SparkErrors.worded(
        () ->
            StoredFiles.at(
                    new org.apache.hadoop.fs.Path(location),
                    ParquetFiles.reader(session).parquet(location).schema(),
                    scratch.files())
                .readInOrder(session));
  }

  @Override
  public void close() {
    ContextLoader.run(
        () -> {
          scratch.close();
          if (owned) {
            session.stop();
          }
        });
  }
}

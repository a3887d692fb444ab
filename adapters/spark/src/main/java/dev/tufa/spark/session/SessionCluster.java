package dev.tufa.spark.session;

import com.google.common.collect.Maps;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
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
  private static final String CATALOG = "spark.tufa.catalog";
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
  private final boolean given;
  private final ScratchFolder scratch;

  /** A session that the application hands over, with its tables. Closing leaves it running. */
  public SessionCluster(SparkSession session) {
    this(session, /* owned= */ false, /* given= */ true);
  }

  /** The session behind the setting engine. One that is owned is stopped on close. */
  static SessionCluster ofSetting(SparkSession session, boolean owned) {
    return new SessionCluster(session, owned, /* given= */ false);
  }

  private SessionCluster(SparkSession session, boolean owned, boolean given) {
    if (!(session instanceof org.apache.spark.sql.classic.SparkSession classic)) {
      throw SparkErrors.connectSession();
    }
    this.session = classic;
    this.owned = owned;
    this.given = given;
    this.scratch = new ScratchFolder(session);
  }

  @Override
  public Catalog catalog() {
    return given || isCatalogWanted() ? new SessionCatalog(session) : new EmptyCatalog();
  }

  /** A choice of engine must not by itself show a server's clients all of a metastore. */
  private boolean isCatalogWanted() {
    String value = SparkErrors.worded(() -> session.conf().get(CATALOG, "false")).strip();
    if (!value.matches("(?i)true|false")) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "Spark's setting %s is '%s'. Set it to true or false.".formatted(CATALOG, value));
    }
    return Boolean.parseBoolean(value);
  }

  @Override
  public Job job(Cancellation cancellation, Progress progress, Map<String, String> settings) {
    return new SessionJob(
        session,
        SparkErrors.worded(() -> copy(settings)),
        scratch,
        new Guard(session.sparkContext(), cancellation, progress));
  }

  private SparkSession copy(Map<String, String> settings) {
    SparkSession copy = session.cloneSession();
    if (session.sparkContext().isLocal() && !session.sessionState().conf().contains(PARTITIONS)) {
      // Spark's 200 cost one machine more than a small query does.
      copy.conf().set(PARTITIONS, PARTITIONS_A_CORE * session.sparkContext().defaultParallelism());
    }
    STORAGE.forEach(copy.conf()::set);
    // Setting a deprecated one logs a warning, even if it changes nothing.
    Maps.filterEntries(
            settings,
            setting -> !copy.conf().getOption(setting.getKey()).contains(setting.getValue()))
        .forEach(copy.conf()::set);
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

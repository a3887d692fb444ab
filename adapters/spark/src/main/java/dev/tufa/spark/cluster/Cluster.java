package dev.tufa.spark.cluster;

import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import java.nio.file.Path;
import java.util.Map;

/** A Spark session. Its failures are {@link TufaException}s. */
public interface Cluster extends AutoCloseable {
  /** The session's own tables. */
  Catalog catalog();

  /**
   * Starts the work of one statement, which the cancellation stops. The settings of Spark hold for
   * it alone.
   */
  Job job(Cancellation cancellation, Progress progress, Map<String, String> settings);

  /** Moves a file to the scratch folder, which all executors see; returns its location. */
  String upload(Path file);

  /** Frees what was uploaded. It never fails. */
  void delete(String location);

  /** Empties the scratch folder, and stops the session if Tufa started it. */
  @Override
  void close();
}

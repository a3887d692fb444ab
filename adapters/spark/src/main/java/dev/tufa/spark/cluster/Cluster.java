package dev.tufa.spark.cluster;

import dev.tufa.core.Cancellation;

/** A Spark session. Its failures are {@link TufaException}s. */
public interface Cluster extends AutoCloseable {
  /** Starts the work of one statement, which the cancellation stops. */
  Job job(Cancellation cancellation);

  /** Stops the session if Tufa started it. */
  @Override
  void close();
}

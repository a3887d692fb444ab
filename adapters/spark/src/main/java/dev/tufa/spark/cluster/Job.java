package dev.tufa.spark.cluster;

/** One statement's work on a {@link Cluster}. Closing it frees all that it kept. */
public interface Job extends AutoCloseable {
  /** Runs a query of Spark SQL, and keeps its rows in their order; returns what may follow FROM. */
  String store(String query);

  @Override
  void close();
}

package dev.tufa.spark.cluster;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * One statement's work on a {@link Cluster}. Its queries are Spark SQL, and only they see the views
 * that it makes. Closing it frees all that it stored.
 */
public interface Job extends AutoCloseable {
  /** Fails if Spark would reject the query. Nothing runs. */
  void check(String query);

  /** Runs a query that gives one whole number; NULL is 0. */
  long number(String query);

  /**
   * Runs a query and keeps its rows as a view. Its columns are c0, c1 and so on, and one more that
   * numbers the rows from 0 in the query's order.
   *
   * @param limit after which it fails; zero sets none
   */
  void store(String name, String query, Duration limit);

  /** A query of stored rows in their order, which the view itself does not promise. */
  String inOrder(String name);

  /** Copies stored rows, without their numbers, into a folder; returns the Parquet files in order. */
  List<Path> download(String name, Path folder);

  /** Makes a view of an uploaded Parquet file, like that of stored rows. */
  void attach(String name, String location, List<String> types);

  /**
   * Makes a view of a table's Parquet files where they lie, with these of their columns and no
   * numbers. False if Spark cannot read them as such, or the executors may not see them.
   *
   * @param root the only file, or the folder that holds the files and their partitions
   */
  boolean attach(String name, Path root, List<Path> files, List<Field> columns);

  @Override
  void close();
}

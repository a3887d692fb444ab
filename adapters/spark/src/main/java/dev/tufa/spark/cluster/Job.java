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

  /** How many rows are stored under a name. */
  long rows(String name);

  /** Lets stored rows last until the application ends; returns their location. */
  String keep(String name);

  /**
   * Copies stored rows, without their numbers, into a folder; returns the Parquet files in order.
   */
  List<Path> download(String name, Path folder);

  /** Makes a view of an uploaded Parquet file, like that of stored rows. */
  void attach(String name, String location, List<String> types);

  /** Makes a view of files where they lie, with no numbers. Their order may cost a sort. */
  void attach(String name, ParquetTable table, boolean inOrder);

  /** Makes a view of a table of the catalog, read as the application's own session reads it. */
  void attach(String name, Catalog.Entry table);

  /** Whether the executors find all of these files and columns. */
  boolean canRead(ParquetTable table);

  /** Runs Tufa's own code on the executors. */
  Tasks tasks();

  @Override
  void close();
}

package dev.tufa.spark.cluster;

import java.nio.file.Path;

/** Runs Tufa's own code on the executors, for one {@link Job}, which frees all that this made. */
public interface Tasks {
  /** The driver holds up to so many of a stage's distinct rows. */
  int mostHeld();

  /** Whether tasks run in this process. */
  boolean isLocal();

  /** Puts a jar or a folder of classes on the class path of later steps, unless it is there. */
  void ship(Path code);

  /** Broadcasts something that later steps may ask their {@link Site} for. */
  void attach(String name, byte[] content);

  /**
   * Hands a query's rows to a step, as arrays, and keeps the parts that it makes. The query must
   * give the same rows each time. Its columns are some texts, a count and a number that no two rows
   * share.
   */
  Parts parts(String query, byte[] step);
}

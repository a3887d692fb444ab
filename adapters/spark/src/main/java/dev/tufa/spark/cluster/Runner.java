package dev.tufa.spark.cluster;

import java.sql.SQLException;
import java.util.Iterator;

/** A task's way into Tufa's classes, which Spark's own class loader need not see. */
public interface Runner {
  String IMPLEMENTATION = "dev.tufa.spark.tasks.StepRunner";

  /** Comes before the name of an error's code, in the state of a {@link #failure}'s cause. */
  String FAILURE_MARK = "tufa:";

  <I, O> Iterator<O> run(byte[] step, Iterator<I> input, Site site);

  /** Carries a message for the user through Spark, which can read only the JDK's classes. */
  static RuntimeException failure(String code, String message) {
    return new IllegalStateException(new SQLException(message, FAILURE_MARK + code));
  }
}

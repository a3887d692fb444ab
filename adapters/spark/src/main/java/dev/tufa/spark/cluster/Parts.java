package dev.tufa.spark.cluster;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/**
 * Arrays of bytes on the executors' disks, which Spark makes again if it loses them. A step is what
 * a {@link Runner} reads; it gets the parts of one partition at a time.
 */
public interface Parts extends AutoCloseable {
  /** How many rows the first parts were made of. */
  long rows();

  /** Runs a step now, says how many of the rows are done as it goes, and keeps what it makes. */
  Parts map(byte[] step, LongConsumer done);

  /** Runs one step, then the other on its results, again and again until only a few are left. */
  List<byte[]> fold(byte[] step, byte[] merge);

  /** Applies a function on this thread, exactly once to each part. */
  Parts mapOnDriver(UnaryOperator<byte[]> work);

  /**
   * Stores the arrays of a number and a text that a step makes, as {@link Job#store} does. It fails
   * unless there is one for each of the {@link #rows}.
   */
  void store(String name, byte[] step);

  @Override
  void close();
}

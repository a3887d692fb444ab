package dev.tufa.spark.session;

import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;

import java.util.BitSet;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.unsafe.hash.Murmur3_x86_32;

/**
 * Cuts numbered rows into the same partitions every time. Spark's own ranges come from a sample, so
 * a join that was stopped would go on with other neighbours than those it has paid for.
 */
final class EvenRanges {
  /** That of Spark's partitioning by hash, which its bucketed tables keep from changing. */
  private static final int SEED = 42;

  private EvenRanges() {}

  /** The numbers run from 0 to the last. Spark 4.0 lacks repartitionById, which would do this. */
  static Dataset<Row> of(Dataset<Row> rows, Column number, long last, int partitions) {
    Column range = number.divide(last / partitions + 1).cast("int");
    return rows.repartition(partitions, get(lit(keys(partitions)), range));
  }

  /** For each partition, a key that Spark sends there. */
  private static int[] keys(int partitions) {
    int[] keys = new int[partitions];
    var found = new BitSet();
    for (int key = 0; found.cardinality() < partitions; key++) {
      int partition = Math.floorMod(Murmur3_x86_32.hashInt(key, SEED), partitions);
      keys[partition] = key;
      found.set(partition);
    }
    return keys;
  }
}

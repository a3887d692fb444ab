package dev.tufa.spark.session;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;

/** Parts that the driver made. They lie in the scratch folder, so none is ever made twice. */
final class PartFiles {
  /** The driver fetches parts until they have so many bytes. */
  private static final long SLICE_BYTES = 4 << 20;

  private final SessionJob job;
  private final Path folder;

  PartFiles(SessionJob job) {
    this.job = job;
    this.folder = job.guarded(job.scratch()::newPath);
  }

  /** The work runs outside Spark's calls, so that its failures and its class loader are its own. */
  void write(RDD<byte[]> input, UnaryOperator<byte[]> work) {
    int partitions = job.guarded(input::getNumPartitions);
    for (int partition = 0; partition < partitions; partition++) {
      Writer writer = create(new Path(folder, "part-" + partition));
      try {
        write(input, partition, work, writer);
      } finally {
        SparkErrors.worded(
            () -> {
              writer.close();
              return writer;
            });
      }
    }
  }

  private void write(RDD<byte[]> input, int partition, UnaryOperator<byte[]> work, Writer writer) {
    int seen = 0;
    long bytes;
    do {
      bytes = 0;
      for (byte[] part : slice(input, partition, seen)) {
        var result = new BytesWritable(work.apply(part));
        job.guarded(
            () -> {
              writer.append(NullWritable.get(), result);
              return writer;
            });
        seen++;
        bytes += part.length;
      }
    } while (bytes >= SLICE_BYTES);
  }

  private List<byte[]> slice(RDD<byte[]> input, int partition, int skipped) {
    return job.guarded(
        () ->
            input
                .toJavaRDD()
                .mapPartitions(PartFunctions.slice(skipped, SLICE_BYTES))
                .collectPartitions(new int[] {partition})[0]);
  }

  private Writer create(Path file) {
    return job.guarded(
        () ->
            SequenceFile.createWriter(
                job.scratch().files().getConf(),
                Writer.file(file),
                Writer.keyClass(NullWritable.class),
                Writer.valueClass(BytesWritable.class),
                Writer.compression(SequenceFile.CompressionType.NONE)));
  }

  RDD<byte[]> read() {
    return job.guarded(
        () ->
            JavaSparkContext.fromSparkContext(job.session().sparkContext())
                .sequenceFile(folder.toString(), NullWritable.class, BytesWritable.class, 1)
                .map(PartFunctions.content())
                .rdd());
  }

  void delete() {
    job.scratch().delete(folder);
  }
}

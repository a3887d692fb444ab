package dev.tufa.spark.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.util.SerializableConfiguration;

/** Parts that the driver made. They lie in the scratch folder, so none is ever made twice. */
final class PartFiles {
  /** The driver fetches parts until they have so many bytes. */
  private static final long SLICE_BYTES = 4 << 20;

  private final SessionJob job;
  private final Path folder;
  private final List<PartFunctions.PartFile> files = new ArrayList<>();

  PartFiles(SessionJob job) {
    this.job = job;
    this.folder = job.guarded(job.scratch()::newPath);
  }

  /** The work runs outside Spark's calls, so that its failures and its class loader are its own. */
  void write(RDD<byte[]> input, UnaryOperator<byte[]> work) {
    int partitions = job.guarded(input::getNumPartitions);
    for (int partition = 0; partition < partitions; partition++) {
      var file = new Path(folder, "part-" + partition);
      Writer writer = create(file);
      try {
        files.add(new PartFunctions.PartFile(file.toUri(), write(input, partition, work, writer)));
      } finally {
        SparkErrors.worded(
            () -> {
              writer.close();
              return writer;
            });
      }
    }
  }

  /** Returns how many parts it wrote. */
  private int write(RDD<byte[]> input, int partition, UnaryOperator<byte[]> work, Writer writer) {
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
    return seen;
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

  /** Spark's own reader takes a path for a pattern, and can be set to skip a file that is lost. */
  RDD<byte[]> read() {
    return job.guarded(
        () ->
            JavaSparkContext.fromSparkContext(job.session().sparkContext())
                .parallelize(files, files.size())
                .flatMap(
                    PartFunctions.content(
                        new SerializableConfiguration(job.scratch().files().getConf())))
                .rdd());
  }

  void delete() {
    job.scratch().delete(folder);
  }
}

package dev.tufa.spark.session;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.hadoop.example.ExampleOutputFormat;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.types.StructType;

/** Has the executors write rows of a number and a text as Parquet, with no query. */
record AnswerFiles(ScratchFolder scratch) {
  private static final StructType SCHEMA = new StructType().add("c0", "BIGINT").add("c1", "STRING");

  /** There must be so many, since a row that has none would pass for one whose answer is NULL. */
  StoredFiles write(RDD<Object[]> answers, long rows) throws IOException {
    var configuration = new Configuration(scratch.files().getConf());
    GroupWriteSupport.setSchema(PartFunctions.ANSWER, configuration);
    configuration.set(ParquetOutputFormat.COMPRESSION, "snappy");
    configuration.set(ParquetOutputFormat.JOB_SUMMARY_LEVEL, "none");
    Path folder = scratch.newPath();
    boolean written = false;
    try {
      answers
          .toJavaRDD()
          .mapToPair(PartFunctions.answer())
          .saveAsNewAPIHadoopFile(
              folder.toString(), Void.class, Group.class, ExampleOutputFormat.class, configuration);
      StoredFiles files = StoredFiles.at(folder, SCHEMA, scratch.files());
      if (files.rows() != rows) {
        String evidence = "%d answers arrived for %d texts.".formatted(files.rows(), rows);
        throw scratch.mayBeUnshared() && answers.count() == rows
            ? scratch.unshared(evidence, null)
            : SparkErrors.lostAnswers(evidence, null);
      }
      written = true;
      return files;
    } finally {
      if (!written) {
        scratch.delete(folder);
      }
    }
  }
}

package dev.tufa.spark.session;

import static java.util.Comparator.comparingInt;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.get;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.regexp_extract;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Rows in Parquet files. A row's number is its place in its file plus the rows of the files before,
 * so numbering takes no pass over the rows, and no retried task can change it.
 *
 * @param location the folder of the parts, or the only file
 * @param parts those that have rows, in order
 */
record StoredFiles(Path location, StructType schema, List<Part> parts) {
  private static final Pattern TASK = Pattern.compile("^part-(?:r-)?(\\d+)");

  /** The file that one task wrote. */
  record Part(int task, FileStatus file, long rows) {}

  /** What Spark has written to a folder, or one file. */
  static StoredFiles at(Path location, StructType schema, FileSystem files) throws IOException {
    List<Part> parts = new ArrayList<>();
    for (FileStatus file : files.listStatus(location)) {
      Matcher task = TASK.matcher(file.getPath().getName());
      if (task.find()) {
        parts.add(new Part(Integer.parseInt(task.group(1)), file, rowsOf(file, files)));
      } else if (file.getPath().equals(location)) {
        parts.add(new Part(0, file, rowsOf(file, files)));
      }
    }
    return new StoredFiles(
        location,
        schema,
        parts.stream().filter(part -> part.rows() > 0).sorted(comparingInt(Part::task)).toList());
  }

  long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }

  /** The rows in any order, each with its number as a last column. */
  Dataset<Row> read(SparkSession session) {
    Dataset<Row> rows =
        ParquetFiles.reader(session)
            .schema(schema)
            .parquet(location.toString())
            .withColumn(numberName(), firstNumber().plus(col("_metadata.row_index")));
    return parts.size() > 1
        ? rows
        : ParquetFiles.unsplitIfSmall(
            rows, parts.stream().mapToLong(part -> part.file().getLen()).sum());
  }

  /**
   * The rows in order, without numbers. Spark reads one file from its start, but several by size.
   */
  Dataset<Row> readInOrder(SparkSession session) {
    return (parts.size() > 1 ? read(session).sort(numberName()) : read(session)).drop(numberName());
  }

  private String numberName() {
    return "c" + schema.size();
  }

  private Column firstNumber() {
    if (parts.size() <= 1) {
      return lit(0L);
    }
    long[] firsts = new long[parts.get(parts.size() - 1).task() + 2];
    parts.forEach(part -> firsts[part.task() + 1] = part.rows());
    Arrays.parallelPrefix(firsts, Long::sum);
    return get(
        lit(firsts), regexp_extract(col("_metadata.file_name"), TASK.pattern(), 1).cast("int"));
  }

  private static long rowsOf(FileStatus file, FileSystem files) throws IOException {
    // Without options, Parquet loads Hadoop's settings anew for each file.
    var options = HadoopReadOptions.builder(files.getConf()).build();
    try (var reader =
        ParquetFileReader.open(HadoopInputFile.fromStatus(file, files.getConf()), options)) {
      return reader.getRecordCount();
    }
  }
}

package dev.tufa.spark.session;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.apache.spark.sql.functions.col;

import dev.tufa.spark.cluster.Field;
import dev.tufa.spark.cluster.ParquetTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** A table's Parquet files on the driver's disk, as Spark reads them. */
record ParquetFiles(SparkSession session, ParquetTable table) {
  /** Spark splits no smaller file. */
  private static final long SMALL_BYTES = 4 << 20;

  /** Takes paths and dates as they are written, as DuckDB does. */
  static DataFrameReader reader(SparkSession session) {
    return session
        .read()
        .option("__globPaths__", false)
        .option("datetimeRebaseMode", "CORRECTED")
        .option("int96RebaseMode", "CORRECTED");
  }

  /** Spark plans no shuffle for rows that it knows to lie in one partition. */
  static Dataset<Row> unsplitIfSmall(Dataset<Row> rows, long bytes) {
    return bytes <= SMALL_BYTES ? rows.coalesce(1) : rows;
  }

  static StructType schema(List<Field> columns) {
    return StructType.fromDDL(
        columns.stream().map(field -> field.sql() + " " + field.type()).collect(joining(", ")));
  }

  /**
   * Whether Spark finds all the files and columns. It would skip a file whose name starts with an
   * underscore, and give NULL for a column that DuckDB has renamed. Spark fails if an executor does
   * not see a file.
   */
  boolean areFound() throws IOException {
    return haveColumns()
        && read().inputFiles().length == table.files().size()
        && (session.sparkContext().isLocal() || read().count() >= 0);
  }

  /** Spark's own inference would fail on any column that it has no type for, read or not. */
  private boolean haveColumns() throws IOException {
    var converter = new ParquetToSparkSchemaConverter(session.sessionState().conf());
    Set<String> wanted = table.columns().stream().map(Field::name).collect(toSet());
    Map<String, DataType> found = new HashMap<>();
    for (Path file : table.files()) {
      for (Type column : columnsOf(file)) {
        if (wanted.contains(column.getName())) {
          DataType type = converter.convert(new MessageType("row", column)).asNullable();
          if (!found.computeIfAbsent(column.getName(), name -> type).equals(type)) {
            return false;
          }
        }
      }
    }
    return wanted.stream().allMatch(name -> found.containsKey(name) != isPartition(name));
  }

  private boolean isPartition(String column) {
    for (Path step : table.root().relativize(table.files().get(0))) {
      if (step.toString().startsWith(column + "=")) {
        return true;
      }
    }
    return false;
  }

  private List<Type> columnsOf(Path file) throws IOException {
    var options = HadoopReadOptions.builder(session.sparkContext().hadoopConfiguration()).build();
    try (var reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      return reader.getFileMetaData().getSchema().getFields();
    }
  }

  Dataset<Row> read() {
    Dataset<Row> rows = load(reader(session).schema(schema(table.columns())));
    return table.files().size() > 1 ? rows : unsplitIfSmall(rows, table.bytes());
  }

  Dataset<Row> readInOrder() {
    return table.files().size() > 1
        ? read().sort(col("_metadata.file_path"), col("_metadata.row_index"))
        : read();
  }

  private Dataset<Row> load(DataFrameReader reader) {
    return (table.files().contains(table.root())
            ? reader
            : reader.option("basePath", location(table.root())))
        .parquet(table.files().stream().map(ParquetFiles::location).toArray(String[]::new));
  }

  private static String location(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri()).toString();
  }
}

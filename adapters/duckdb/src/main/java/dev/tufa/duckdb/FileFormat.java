package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tufa.duckdb.sql.Spelling;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The kinds of file that can be a table, told by their extensions. */
enum FileFormat {
  CSV("csv"),
  TSV("tsv"),
  JSON("json|jsonl|ndjson"),
  PARQUET("parquet");

  private final String extensions;

  FileFormat(String extensions) {
    this.extensions = extensions;
  }

  static Optional<FileFormat> of(Path file) {
    String name = String.valueOf(file.getFileName());
    return Arrays.stream(values())
        .filter(format -> name.matches("(?is).+\\.(" + format.extensions + ")(?-i:\\.gz)?"))
        .findFirst();
  }

  static String stem(Path file) {
    return file.getFileName().toString().replaceFirst("\\.[^.]+(\\.gz)?$", "");
  }

  static String extensions() {
    return Arrays.stream(values())
        .map(format -> "." + format.extensions.replace("|", ", ."))
        .collect(joining(", "));
  }

  /** The call to DuckDB's reader for a file. */
  String reader(Path file, Database database) {
    // DuckDB takes a folder called a=b for a column.
    String source = Spelling.path(file) + ", hive_partitioning = false";
    return switch (this) {
      case CSV -> new DelimitedText(source, "quote = '\"', escape = '\"'", database).reader();
      case TSV -> new DelimitedText(source, "delim = '\t'", database).reader();
      case JSON ->
          "read_json("
              + source
              + ", sample_size = -1, dateformat = '%Y-%m-%d', map_inference_threshold = -1)";
      case PARQUET -> "read_parquet(" + source + ")";
    };
  }
}

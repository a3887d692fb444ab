package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.files.FileJob;
import dev.tufa.duckdb.files.Workbook;
import dev.tufa.duckdb.sql.Spelling;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of file that can be a table, told by their extensions. */
enum FileFormat {
  CSV("csv"),
  TSV("tsv"),
  JSON("json|jsonl|ndjson"),
  PARQUET("parquet"),
  XLSX("xlsx|xlsm"),
  /** Known only so that a query of one can be told what to do. */
  OTHER_SPREADSHEET("xls|xlsb|ods");

  private static final Pattern ENDING = Pattern.compile("(?i)\\.[^.]+(\\.gz)?$");

  private final String extensions;
  private final Pattern names;

  FileFormat(String extensions) {
    this.extensions = extensions;
    this.names = Pattern.compile("(?is).+\\.(" + extensions + ")(\\.gz)?");
  }

  static Optional<FileFormat> of(Path file) {
    String name = String.valueOf(file.getFileName());
    return Arrays.stream(values())
        // Excel marks a workbook that is open with a file whose name starts so.
        .filter(format -> !name.startsWith("~$"))
        .filter(format -> format.names.matcher(name).matches())
        .findFirst();
  }

  static String stem(Path file) {
    return ENDING.matcher(file.getFileName().toString()).replaceFirst("");
  }

  static String extensions() {
    return Arrays.stream(values())
        .filter(format -> format != OTHER_SPREADSHEET)
        .map(format -> "." + format.extensions.replace("|", ", ."))
        .collect(joining(", "));
  }

  boolean isText() {
    return this == CSV || this == TSV || this == JSON;
  }

  /** What stands after FROM for a file; for a workbook, that is its first sheet. */
  String reader(FileJob job, Path file) {
    return switch (this) {
      case CSV, TSV -> job.delimited(this == TSV);
      case JSON -> job.json();
      // DuckDB takes a folder called a=b for a column.
      case PARQUET -> "read_parquet(" + Spelling.path(file) + ", hive_partitioning = false)";
      case XLSX ->
          job.sheet(
              Workbook.sheets(file).stream().mapToInt(Workbook.Tab::index).findFirst().orElse(0));
      case OTHER_SPREADSHEET ->
          throw new TufaException(
              ErrorCode.BAD_SOURCE,
              "Tufa does not read this kind of spreadsheet. Save it as .xlsx or .csv.");
    };
  }
}

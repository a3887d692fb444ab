package dev.tufa.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.io.input.BOMInputStream;

/** A CSV file with a header, read whole. */
public record Csv(Path file, List<String> header, List<CSVRecord> rows) {
  public static Csv read(Path file) {
    try (var bytes = BOMInputStream.builder().setPath(file).get();
        var parser =
            CSVParser.parse(
                new InputStreamReader(bytes, UTF_8.newDecoder()),
                CSVFormat.DEFAULT.builder().setHeader().get())) {
      var csv = new Csv(file, parser.getHeaderNames(), parser.getRecords());
      for (CSVRecord row : csv.rows()) {
        if (!row.isConsistent()) {
          throw csv.fault(
              "has %d fields in row %d, but %d in its header."
                  .formatted(row.size(), row.getRecordNumber(), csv.header().size()));
        }
      }
      return csv;
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      String cause =
          Files.exists(file)
              ? "is not CSV in UTF-8 with a header: " + e.getMessage()
              : "does not exist.";
      throw new TufaException(ErrorCode.BAD_SOURCE, "The file " + file + " " + cause, e);
    }
  }

  /** The column's values, without the space around them. */
  public List<String> column(String name) {
    if (!header.contains(name)) {
      throw fault(
          "has no column '%s'. Its columns are %s.".formatted(name, String.join(", ", header)));
    }
    return rows.stream().map(row -> row.get(name).strip()).toList();
  }

  /** Only the rows that have a text in the column, since Tufa asks nothing about the others. */
  public Csv withText(String name) {
    if (column(name).stream().allMatch(String::isEmpty)) {
      throw fault("has no text in its column '%s'.".formatted(name));
    }
    return new Csv(file, header, rows.stream().filter(row -> !row.get(name).isBlank()).toList());
  }

  public TufaException fault(String words) {
    return new TufaException(ErrorCode.BAD_SOURCE, "The file " + file + " " + words);
  }
}

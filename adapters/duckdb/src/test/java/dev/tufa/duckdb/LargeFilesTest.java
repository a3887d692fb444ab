package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files that would not fit into the heap as rows. */
@Tag("large")
class LargeFilesTest {
  private static final long LEAST_BYTES = 300L << 20;
  private static final int ROWS = 1_300_000;
  private static final String SUMS =
      "SELECT COUNT(*), SUM(id), SUM(length(body)), MAX(created) FROM ";
  private static final String EXPECTED = "1300000|844999350000|332800000|2024-12-31";

  @TempDir static Path folder;

  @BeforeAll
  static void write() {
    assertThat(Runtime.getRuntime().maxMemory())
        .as("the heap, which -Plarge sets")
        .isLessThanOrEqualTo(512L << 20);
    String rows =
        "SELECT range AS id, DATE '2024-01-01' + (range %% 366)::INTEGER AS created, repeat(md5(range::VARCHAR), 8) AS body FROM range(%d)"
            .formatted(ROWS);
    try (Database writer = Database.open(List.of(folder))) {
      writer.execute("COPY (%s) TO '%s/plain.csv'".formatted(rows, folder));
      writer.execute(
          "COPY (%s) TO '%s/columns.parquet' (COMPRESSION uncompressed)".formatted(rows, folder));
    }
  }

  @ParameterizedTest
  @CsvSource({"plain, plain.csv", "columns, columns.parquet"})
  void queriesAndStreamsAFile(String table, String file) throws IOException {
    assertThat(Files.size(folder.resolve(file))).isGreaterThan(LEAST_BYTES);
    try (var tufa = new Tufa(folder)) {
      assertThat(tufa.rows(SUMS + table)).containsExactly(EXPECTED);
      long characters = 0;
      try (var rows = tufa.query("SELECT body FROM " + table)) {
        while (rows.next()) {
          characters += String.valueOf(rows.get(0)).length();
        }
      }
      assertThat(characters).isEqualTo(256L * ROWS);
    }
  }

  @Test
  void queriesAFileThatMustBeCopied(@TempDir Path own) throws IOException {
    Path titled = Files.writeString(own.resolve("titled.csv"), "A title\n\n");
    try (var out = Files.newOutputStream(titled, StandardOpenOption.APPEND)) {
      Files.copy(folder.resolve("plain.csv"), out);
    }
    try (var tufa = new Tufa(own)) {
      assertThat(tufa.rows(SUMS + "titled")).containsExactly(EXPECTED);
    }
  }
}

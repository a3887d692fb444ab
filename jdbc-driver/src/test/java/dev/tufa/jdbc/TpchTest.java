package dev.tufa.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 TPC-H queries give, through Tufa's driver, what they give through DuckDB's. */
@Tag("slow")
class TpchTest {
  private static final double SCALE = 0.02;

  private static Connection tufa;
  private static Connection duckDb;

  @BeforeAll
  static void load(@TempDir Path data, @TempDir Path scratch) throws SQLException, IOException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    for (TpchTable<?> table : TpchTable.getTables()) {
      load(table, scratch.resolve(table.getTableName()), data);
    }
    tufa =
        new TufaDriver(Map.of())
            .connect(TufaDriver.url(List.of(data.toString()), Map.of("store", "none")), null);
  }

  @AfterAll
  static void close() throws SQLException {
    tufa.close();
    duckDb.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesDuckDbsResult(int number) throws SQLException, IOException {
    String sql =
        Resources.toString(
                Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
            .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    Result expected = Result.of(duckDb, sql);
    assertThat(expected.hasValues()).isTrue();
    assertThat(Result.of(tufa, sql)).isEqualTo(expected);
  }

  private static <E extends TpchEntity> void load(TpchTable<E> table, Path text, Path data)
      throws SQLException, IOException {
    Files.write(
        text,
        Iterables.transform(
            table.createGenerator(SCALE, 1, 1), row -> row.toLine().replaceFirst("\\|$", "")));
    String columns =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + ": '" + type(column) + "'")
            .collect(joining(", "));
    Path parquet = data.resolve(table.getTableName() + ".parquet");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (FROM read_csv('%s', delim = '|', header = false, columns = {%s})) TO '%s'"
              .formatted(text, columns, parquet));
      statement.execute("CREATE VIEW %s AS FROM '%s'".formatted(table.getTableName(), parquet));
    }
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15,2)";
      case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
    };
  }
}

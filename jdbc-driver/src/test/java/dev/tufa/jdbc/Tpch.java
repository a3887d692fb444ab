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

/** TPC-H's tables as Parquet files, and DuckDB's own results for the 22 queries. */
public final class Tpch implements AutoCloseable {
  private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
  private final Path data;

  public Tpch(double scale, Path data, Path scratch) throws SQLException, IOException {
    this.data = data;
    for (TpchTable<?> table : TpchTable.getTables()) {
      load(table, scale, scratch.resolve(table.getTableName()));
    }
  }

  public static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  /** Connects Tufa's driver to the tables. */
  public Connection connect(String... settings) throws SQLException {
    String url = TufaDriver.url(List.of(data.toString()), Map.of("store", "none"));
    return new TufaDriver(Map.of()).connect(url + ";" + String.join(";", settings), null);
  }

  public void assertSameResult(Connection tufa, int number) throws SQLException, IOException {
    String sql =
        Resources.toString(
                Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
            .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
    Result expected = Result.of(duckDb, sql);
    assertThat(expected.hasValues()).isTrue();
    assertThat(Result.of(tufa, sql)).isEqualTo(expected);
  }

  @Override
  public void close() throws SQLException {
    duckDb.close();
  }

  private <E extends TpchEntity> void load(TpchTable<E> table, double scale, Path text)
      throws SQLException, IOException {
    Files.write(
        text,
        Iterables.transform(
            table.createGenerator(scale, 1, 1), row -> row.toLine().replaceFirst("\\|$", "")));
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

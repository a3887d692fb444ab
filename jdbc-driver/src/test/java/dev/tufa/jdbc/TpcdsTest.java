package dev.tufa.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Joiner;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 99 TPC-DS queries give, through Tufa's driver, what they give through DuckDB's. */
@Tag("slow")
class TpcdsTest {
  private static final double SCALE = 0.02;

  /** The generator makes 1.9 million at any scale. These have every value that queries look for. */
  private static final int DEMOGRAPHICS = 39_200;

  /** The templates whose first draw of values gives no rows, and a later draw that does. */
  private static final ImmutableMap<Integer, Integer> DRAWS =
      ImmutableMap.<Integer, Integer>builder()
          .putAll(Map.of(13, 3, 24, 18, 37, 2, 39, 19, 41, 7, 61, 1))
          .putAll(Map.of(69, 1, 73, 1, 82, 1, 91, 6, 92, 4))
          .buildOrThrow();

  /** These find nothing in so little data. */
  private static final ImmutableSet<Integer> EMPTY =
      ImmutableSet.of(8, 16, 23, 25, 31, 38, 54, 58, 66, 83, 85, 94, 95);

  private static final Map<String, String> tableByColumn = new HashMap<>();
  private static final Map<String, List<String>> valuesByColumn = new HashMap<>();

  private static Connection tufa;
  private static Connection duckDb;

  @BeforeAll
  static void load(@TempDir Path data, @TempDir Path scratch) throws SQLException, IOException {
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    for (Table table : Table.getBaseTables()) {
      if (!table.isChild() && table != Table.DBGEN_VERSION) {
        generate(table, scratch, data);
      }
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
    return IntStream.rangeClosed(1, 99);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesDuckDbsResult(int number) throws SQLException, IOException {
    List<String> statements =
        new TpcdsTemplate(number).statements(DRAWS.getOrDefault(number, 0), TpcdsTest::values);
    assertThat(statements).isNotEmpty();
    for (String sql : statements) {
      Result expected = Result.of(duckDb, sql);
      Result actual = Result.of(tufa, sql);
      assertThat(expected.hasValues() || EMPTY.contains(number)).as("has rows").isTrue();
      if (!actual.equals(expected)) {
        String ordered = withoutTies(sql, expected.types().size());
        assertThat(Result.of(tufa, ordered)).isEqualTo(Result.of(duckDb, ordered));
      }
    }
  }

  /** Rows that tie may come in either order, so every column becomes a last sort key. */
  private static String withoutTies(String sql, int columns) {
    String keys =
        IntStream.rangeClosed(1, columns).mapToObj(Integer::toString).collect(joining(", "));
    return sql.replaceFirst("(?i)\\s*(limit \\d+)?\\s*$", ", " + keys + " $1");
  }

  private static List<String> values(String column) {
    return !tableByColumn.containsKey(column)
        ? List.of()
        : valuesByColumn.computeIfAbsent(column, TpcdsTest::commonestFirst);
  }

  private static List<String> commonestFirst(String column) {
    try {
      return Result.of(
              duckDb,
              "SELECT %s FROM %s WHERE %1$s IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1"
                  .formatted(column, tableByColumn.get(column)))
          .rows()
          .stream()
          .map(row -> row.get(0).replace("'", "''"))
          .toList();
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** A table of sales comes with its returns. */
  private static void generate(Table table, Path scratch, Path data)
      throws SQLException, IOException {
    List<Table> tables = table.hasChild() ? List.of(table, table.getChild()) : List.of(table);
    Session session = Session.getDefaultSession().withScale(SCALE);
    List<List<String>> lines = List.of(new ArrayList<>(), new ArrayList<>());
    for (List<List<String>> rows :
        table == Table.CUSTOMER_DEMOGRAPHICS
            ? Results.constructResults(table, 1, DEMOGRAPHICS, session)
            : Results.constructResults(table, session)) {
      for (int i = 0; i < rows.size(); i++) {
        lines.get(i).add(Joiner.on('|').useForNull("").join(rows.get(i)));
      }
    }
    for (int i = 0; i < tables.size(); i++) {
      save(
          tables.get(i), Files.write(scratch.resolve(tables.get(i).getName()), lines.get(i)), data);
    }
  }

  private static void save(Table table, Path text, Path data) throws SQLException {
    List<Column> columns = List.of(table.getColumns());
    columns.forEach(column -> tableByColumn.put(column.getName(), table.getName()));
    String types =
        columns.stream()
            .map(column -> column.getName() + ": '" + type(column) + "'")
            .collect(joining(", "));
    String selected =
        columns.stream()
            .map(Column::getName)
            .map(
                name ->
                    name.endsWith("_cdemo_sk")
                        ? name + " % " + DEMOGRAPHICS + " + 1 AS " + name
                        : name)
            .collect(joining(", "));
    Path parquet = data.resolve(table.getName() + ".parquet");
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (SELECT %s FROM read_csv('%s', auto_detect = false, delim = '|', quote = '', columns = {%s})) TO '%s'"
              .formatted(selected, text, types, parquet));
      statement.execute("CREATE VIEW %s AS FROM '%s'".formatted(table.getName(), parquet));
    }
  }

  private static String type(Column column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DECIMAL ->
          "DECIMAL(%d,%d)"
              .formatted(
                  column.getType().getPrecision().orElseThrow(),
                  column.getType().getScale().orElseThrow());
      case CHAR -> "VARCHAR";
      case INTEGER, DATE, TIME, VARCHAR -> column.getType().getBase().name();
    };
  }
}

package dev.tufa.benchmarks.speed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.jdbc.TufaDriver;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The 22 TPC-H queries through Tufa's driver, against DuckDB's own on the same files. */
record TpchRace() implements Race {
  private static final int QUERIES = 22;
  private static final int ROUNDS = 5;

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException, InterruptedException {
    Path folder =
        track
            .tables()
            .folder(
                "tpch-" + track.scale(),
                (part, duckDb) -> {
                  for (TpchTable<?> table : TpchTable.getTables()) {
                    write(table, track.scale(), part, duckDb);
                  }
                });
    Map<String, String> settings = track.settings(Map.of("store", track.emptyFolder().toString()));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Connection tufa =
            requireNonNull(
                new TufaDriver(track.environment())
                    .connect(TufaDriver.url(List.of(folder.toString()), settings), null))) {
      for (TpchTable<?> table : TpchTable.getTables()) {
        Tables.execute(
            duckDb,
            "CREATE VIEW %s AS FROM %s"
                .formatted(table.getTableName(), Tables.literal(file(folder, table))));
      }
      boolean same = true;
      List<Duel> duels = new ArrayList<>();
      for (int number = 1; number <= QUERIES; number++) {
        String sql = query(number);
        same &= read(tufa, sql) == read(duckDb, sql);
        duels.add(new Duel(() -> read(tufa, sql), () -> read(duckDb, sql)));
      }
      for (int round = 0; round < ROUNDS; round++) {
        for (Duel duel : duels) {
          duel.round();
        }
      }
      Duel worst =
          Collections.max(duels, Comparator.comparingDouble(duel -> duel.ours() - duel.theirs()));
      return List.of(
          Figure.ofSeconds(
                  "TPC-H at scale " + track.scale() + ", against DuckDB's driver",
                  duels.stream().mapToDouble(Duel::ours).sum(),
                  duels.stream().mapToDouble(Duel::theirs).sum(),
                  Aim.atMost(1.25))
              .provided(same, same ? "as many rows" : "other numbers of rows")
              .noting(
                  String.format(
                      Locale.ROOT,
                      "query %d loses most, at %.3f s against %.3f s",
                      duels.indexOf(worst) + 1,
                      worst.ours(),
                      worst.theirs())));
    }
  }

  private static String query(int number) throws IOException {
    return Resources.toString(
            Resources.getResource("io/trino/tpch/queries/q" + number + ".sql"), UTF_8)
        .replaceFirst("(?s)CREATE OR REPLACE VIEW (\\w+) AS(.*?);", "WITH $1 AS ($2)");
  }

  /** Reads every value, and gives the number of rows. */
  private static long read(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      int columns = rows.getMetaData().getColumnCount();
      long count = 0;
      for (; rows.next(); count++) {
        for (int column = 1; column <= columns; column++) {
          rows.getObject(column);
        }
      }
      return count;
    }
  }

  private static <E extends TpchEntity> void write(
      TpchTable<E> table, double scale, Path folder, Connection duckDb)
      throws IOException, SQLException {
    Path text = folder.resolve("rows.txt");
    Files.write(
        text,
        Iterables.transform(
            table.createGenerator(scale, 1, 1),
            row -> CharMatcher.is('|').trimTrailingFrom(row.toLine())));
    String columns =
        table.getColumns().stream()
            .map(column -> column.getColumnName() + ": '" + type(column) + "'")
            .collect(joining(", "));
    Tables.copy(
        duckDb,
        "FROM read_csv(%s, delim = '|', header = false, columns = {%s})"
            .formatted(Tables.literal(text), columns),
        file(folder, table));
    Files.delete(text);
  }

  private static Path file(Path folder, TpchTable<?> table) {
    return folder.resolve(table.getTableName() + ".parquet");
  }

  private static String type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case DOUBLE -> "DECIMAL(15,2)";
      case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
    };
  }
}

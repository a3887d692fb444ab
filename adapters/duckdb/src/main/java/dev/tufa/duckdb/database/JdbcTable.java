package dev.tufa.duckdb.database;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.Restriction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database's table, of which a statement reads the columns and rows that it needs. */
final class JdbcTable implements ForeignTable {
  private static final int FETCH_ROWS = 4_096;

  private final JdbcSchema database;
  private final String name;
  private final String quote;
  private final Supplier<List<JdbcColumn>> columns = Suppliers.memoize(this::describe);

  JdbcTable(JdbcSchema database, String name, String quote) {
    this.database = database;
    this.name = name;
    this.quote = quote;
  }

  @Override
  public String schema() {
    return database.name();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return Lists.transform(columns.get(), JdbcColumn::column);
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    database.use(
        connection -> {
          // Some drivers stream only inside a transaction.
          boolean autoCommit = connection.getAutoCommit();
          connection.setAutoCommit(false);
          try {
            stream(connection, demand, cancellation, rows);
            return connection;
          } catch (SQLException e) {
            cancellation.check();
            throw e;
          } finally {
            if (!connection.isClosed()) {
              connection.setAutoCommit(autoCommit);
            }
          }
        });
  }

  @SuppressWarnings("try") // The registration only has to last as long as the query.
  private void stream(
      Connection connection,
      Demand demand,
      Cancellation cancellation,
      Consumer<List<@Nullable Object>> rows)
      throws SQLException {
    List<JdbcColumn> wanted = demand.columns().asList().stream().map(columns.get()::get).toList();
    List<Object> parameters = new ArrayList<>();
    String sql =
        "SELECT %s FROM %s%s"
            .formatted(
                wanted.isEmpty() ? "1" : wanted.stream().map(this::quoted).collect(joining(", ")),
                quoted(name),
                where(demand, parameters));
    try (PreparedStatement query = connection.prepareStatement(sql);
        var unused = cancellation.onCancel(() -> cancel(query))) {
      for (int i = 0; i < parameters.size(); i++) {
        query.setObject(i + 1, parameters.get(i));
      }
      query.setFetchSize((int) Math.min(FETCH_ROWS, demand.rows()));
      query.setMaxRows(demand.rows() < Integer.MAX_VALUE ? (int) demand.rows() : 0);
      try (ResultSet result = query.executeQuery()) {
        while (result.next()) {
          List<@Nullable Object> row = new ArrayList<>(wanted.size());
          for (JdbcColumn column : wanted) {
            row.add(column.read(result, row.size() + 1));
          }
          rows.accept(row);
        }
      }
    }
  }

  private String where(Demand demand, List<Object> parameters) {
    List<String> alternatives = new ArrayList<>();
    for (List<Restriction> restrictions : demand.alternatives()) {
      List<String> tests = new ArrayList<>();
      for (Restriction restriction : restrictions) {
        JdbcColumn column = columns.get().get(restriction.column());
        if (column.canBeCompared()) {
          parameters.addAll(restriction.values());
          tests.add(
              "%s %s (%s)"
                  .formatted(
                      quoted(column),
                      restriction.test().sql(),
                      String.join(", ", Collections.nCopies(restriction.values().size(), "?"))));
        }
      }
      if (tests.isEmpty()) {
        parameters.clear();
        return "";
      }
      alternatives.add(String.join(" AND ", tests));
    }
    return " WHERE " + String.join(" OR ", alternatives);
  }

  private static void cancel(PreparedStatement query) {
    try {
      query.cancel();
    } catch (SQLException cannotCancel) {
      // Then the next row stops it.
    }
  }

  private List<JdbcColumn> describe() {
    return database.use(
        connection -> {
          try (var query =
                  connection.prepareStatement("SELECT * FROM " + quoted(name) + " WHERE 1 = 0");
              ResultSet none = query.executeQuery()) {
            List<JdbcColumn> found = new ArrayList<>();
            for (int i = 1; i <= none.getMetaData().getColumnCount(); i++) {
              found.add(JdbcColumn.of(none.getMetaData(), i));
            }
            return found;
          }
        });
  }

  private String quoted(JdbcColumn column) {
    return quoted(column.column().name());
  }

  private String quoted(String word) {
    return quote + word.replace(quote, quote + quote) + quote;
  }
}

package dev.tufa.duckdb.database.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tufa.duckdb.DuckDbWorkspace;
import dev.tufa.duckdb.database.dialect.Storage;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Output;
import dev.tufa.planner.engine.Rows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A finished result, on its way from the engine into a database's table. */
final class Upload {
  private static final int MOST_PARAMETERS = 4_000;

  /** Well below the size of a statement that MySQL refuses. */
  private static final int MOST_CHARACTERS = 250_000;

  private final DuckDbWorkspace workspace;
  private final List<Column> columns;
  private final String stored;

  /** Runs the query to its end, so that the database is not touched if it fails. */
  Upload(Output rows) {
    this.workspace = (DuckDbWorkspace) rows.workspace();
    this.columns = rows.columns();
    this.stored = workspace.store(rows.plan());
  }

  /** The columns as CREATE TABLE declares them. */
  String layout(Ledger ledger) {
    return columns.stream()
        .map(
            column ->
                ledger.dialect().quoted(column.name())
                    + " "
                    + ledger.storage().stored(column).type())
        .collect(joining(", "));
  }

  /** Returns the number of rows. */
  long into(String table, Ledger ledger) throws SQLException {
    List<Storage.Stored> forms = columns.stream().map(ledger.storage()::stored).toList();
    String select =
        IntStream.range(0, forms.size())
            .mapToObj(i -> forms.get(i).value().formatted("c" + i))
            .collect(joining(", ", "SELECT ", " FROM " + stored));
    long count = 0;
    long characters = 0;
    List<@Nullable Object> batch = new ArrayList<>();
    try (Rows rows = workspace.stream(select)) {
      for (; rows.next(); count++) {
        for (int i = 0; i < forms.size(); i++) {
          Object value = rows.get(i);
          batch.add(value == null ? null : forms.get(i).bound().apply(value));
          characters +=
              value instanceof byte[] bytes ? bytes.length : String.valueOf(value).length();
        }
        if (batch.size() >= MOST_PARAMETERS || characters >= MOST_CHARACTERS) {
          insert(table, ledger, forms, batch);
          batch.clear();
          characters = 0;
        }
      }
    }
    if (count != workspace.number("SELECT count(*) FROM " + stored)) {
      throw new SQLException("A value of the result has no form that it can store");
    } else if (!batch.isEmpty()) {
      insert(table, ledger, forms, batch);
    }
    return count;
  }

  private void insert(
      String table, Ledger ledger, List<Storage.Stored> forms, List<@Nullable Object> values)
      throws SQLException {
    String row = forms.stream().map(Storage.Stored::placeholder).collect(joining(", ", "(", ")"));
    String sql =
        "INSERT INTO %s (%s) VALUES %s"
            .formatted(
                ledger.quoted(table),
                columns.stream()
                    .map(column -> ledger.dialect().quoted(column.name()))
                    .collect(joining(", ")),
                String.join(", ", Collections.nCopies(values.size() / forms.size(), row)));
    try (PreparedStatement insert = ledger.connection().prepareStatement(sql)) {
      for (int i = 0; i < values.size(); i++) {
        insert.setObject(i + 1, values.get(i));
      }
      insert.executeUpdate();
    }
  }
}

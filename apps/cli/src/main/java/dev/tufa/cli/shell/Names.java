package dev.tufa.cli.shell;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The tables and columns of a connection, read afresh on each call. */
public final class Names {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private final Supplier<Connection> connection;

  /** A table, which needs no schema in front of its name if it is local. */
  record Table(String schema, String name, boolean local) {
    String sql() {
      return local ? quoted(name) : quoted(schema) + "." + quoted(name);
    }
  }

  record Column(String name, String type) {}

  public Names(Supplier<Connection> connection) {
    this.connection = connection;
  }

  static String quoted(String name) {
    return PLAIN.matcher(name).matches() ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  /** The local tables come first. */
  List<Table> tables() throws SQLException {
    String current = connection.get().getSchema();
    List<Table> tables = new ArrayList<>();
    try (ResultSet rows = connection.get().getMetaData().getTables(null, null, "%", null)) {
      while (rows.next()) {
        String schema = rows.getString("TABLE_SCHEM");
        tables.add(new Table(schema, rows.getString("TABLE_NAME"), schema.equals(current)));
      }
    }
    tables.sort(Comparator.comparing(table -> !table.local()));
    return tables;
  }

  List<Column> columns(Table table) throws SQLException {
    List<Column> columns = new ArrayList<>();
    DatabaseMetaData catalog = connection.get().getMetaData();
    try (ResultSet rows = catalog.getColumns(null, table.schema(), table.name(), "%")) {
      while (rows.next()) {
        // The names above are patterns, in which an underscore stands for any letter.
        if (rows.getString("TABLE_SCHEM").equals(table.schema())
            && rows.getString("TABLE_NAME").equals(table.name())) {
          columns.add(new Column(rows.getString("COLUMN_NAME"), rows.getString("TYPE_NAME")));
        }
      }
    }
    return columns;
  }
}

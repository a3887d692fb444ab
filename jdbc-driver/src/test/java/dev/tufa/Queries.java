package dev.tufa;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs statements, and gives each row as its cells between bars. */
final class Queries {
  private Queries() {}

  static List<String> rows(Tufa tufa, String sql) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement()) {
      List<String> lines = new ArrayList<>();
      if (statement.execute(sql)) {
        for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
          List<String> cells = new ArrayList<>();
          while (cells.size() < rows.getMetaData().getColumnCount()) {
            cells.add(rows.getString(cells.size() + 1));
          }
          lines.add(String.join("|", cells));
        }
      }
      return lines;
    }
  }

  static List<String> tables(Tufa tufa) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        ResultSet tables =
            connection.getMetaData().getTables(null, null, null, new String[] {"TABLE"})) {
      List<String> names = new ArrayList<>();
      while (tables.next()) {
        names.add(tables.getString("TABLE_NAME"));
      }
      return names;
    }
  }

  static List<String> warnings(Tufa tufa, String sql) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement()) {
      statement.execute(sql);
      return Stream.iterate(statement.getWarnings(), Objects::nonNull, SQLWarning::getNextWarning)
          .map(SQLWarning::getMessage)
          .toList();
    }
  }
}

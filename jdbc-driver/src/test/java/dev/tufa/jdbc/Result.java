package dev.tufa.jdbc;

import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** A query's types and rows, in a form that two drivers' results can be compared in. */
record Result(List<String> types, List<List<String>> rows) {
  /** A sum of DOUBLEs depends in its last digits on the order in which threads finish. */
  private static final MathContext DIGITS = new MathContext(10);

  static Result of(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      ResultSetMetaData columns = rows.getMetaData();
      List<String> types = new ArrayList<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        types.add(
            columns.getColumnTypeName(i).replaceFirst("\\(.*", "") + "." + columns.getScale(i));
      }
      List<List<String>> lines = new ArrayList<>();
      while (rows.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= types.size(); i++) {
          values.add(
              rows.getObject(i) instanceof Double number && Double.isFinite(number)
                  ? BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros().toPlainString()
                  : rows.getString(i));
        }
        lines.add(values);
      }
      return new Result(types, lines);
    }
  }

  /** Whether it has more than the one row that an aggregate gives of nothing. */
  boolean hasValues() {
    return rows.stream()
        .flatMap(List::stream)
        .anyMatch(value -> value != null && !value.equals("0"));
  }
}

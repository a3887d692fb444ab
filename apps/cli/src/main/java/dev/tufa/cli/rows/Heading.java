package dev.tufa.cli.rows;

import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** What printing needs to know of a column. */
record Heading(String name, Kind kind) {
  enum Kind {
    NUMBER,
    /** A date, a time or a truth value, which reads badly if it is wrapped. */
    SHORT,
    TEXT
  }

  static List<Heading> of(ResultSetMetaData columns) throws SQLException {
    List<Heading> headings = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      Kind kind =
          switch (JDBCType.valueOf(columns.getColumnType(i))) {
            case TINYINT, SMALLINT, INTEGER, BIGINT, REAL, FLOAT, DOUBLE, DECIMAL, NUMERIC ->
                Kind.NUMBER;
            case BOOLEAN, DATE, TIME, TIMESTAMP, TIMESTAMP_WITH_TIMEZONE -> Kind.SHORT;
            default -> Kind.TEXT;
          };
      headings.add(new Heading(columns.getColumnLabel(i), kind));
    }
    return headings;
  }
}

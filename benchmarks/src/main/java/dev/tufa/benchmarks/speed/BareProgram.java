package dev.tufa.benchmarks.speed;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** The least that a Java program does to print a query of two columns with DuckDB. */
final class BareProgram {
  private BareProgram() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(arguments[0])) {
      print(rows.getMetaData().getColumnLabel(1), rows.getMetaData().getColumnLabel(2));
      while (rows.next()) {
        print(rows.getString(1), rows.getString(2));
      }
    }
  }

  private static void print(String first, String second) {
    System.out.println(String.join(",", first, second));
  }
}

package dev.tufa.examples;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.LocalDate;
import java.util.function.Consumer;

/** A semantic filter through JDBC, with nothing of Tufa's but the URL. */
public final class PlainJdbc {
  private PlainJdbc() {}

  public static void main(String[] arguments) throws SQLException {
    run("jdbc:tufa:examples/data", System.out::println);
  }

  static void run(String url, Consumer<String> print) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT date, text FROM reviews WHERE stars = ? AND text MEANS ?")) {
      query.setInt(1, 5);
      query.setString(2, "is about coffee");
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          print.accept(rows.getObject("date", LocalDate.class) + " " + rows.getString("text"));
        }
      }
      // The last warning says what the statement cost, and what it promises.
      for (SQLWarning each = query.getWarnings(); each != null; each = each.getNextWarning()) {
        print.accept(each.getMessage());
      }
    }
  }
}

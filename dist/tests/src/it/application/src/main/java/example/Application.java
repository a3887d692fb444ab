package example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Prints the first column of a query over the folder "data". */
public final class Application {
  private Application() {}

  public static void main(String[] arguments) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:tufa:data");
        ResultSet rows = connection.createStatement().executeQuery(arguments[0])) {
      while (rows.next()) {
        System.out.println(rows.getString(1));
      }
    }
  }
}

package dev.tufa.benchmarks.speed;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.logging.LogManager;

/**
 * A process that holds one JDBC connection. For each byte of its input it runs the statement in a
 * folder, writes the rows there, and prints the time and its memory.
 */
final class Child {
  static final String SQL = "statement.sql";
  static final String ROWS = "rows.txt";
  static final String DONE = "done";
  static final char SEPARATOR = '\t';

  private Child() {}

  /** Takes a JDBC URL and the folder. */
  public static void main(String[] arguments) throws IOException, SQLException {
    LogManager.getLogManager().reset();
    Path folder = Path.of(arguments[1]);
    if (System.in.read() < 0) {
      return;
    }
    var heap = new LiveHeap();
    long start = System.nanoTime();
    try (Connection connection = DriverManager.getConnection(arguments[0])) {
      while (true) {
        run(connection, folder);
        System.out.println(
            DONE
                + SEPARATOR
                + (System.nanoTime() - start) / 1e9
                + SEPARATOR
                + peakGigabytes()
                + SEPARATOR
                + heap.peakGigabytes());
        if (System.in.read() < 0) {
          break;
        }
        start = System.nanoTime();
      }
    } catch (SQLException | RuntimeException | Error e) {
      // A thread that is left must not keep the parent waiting.
      System.err.println(e);
      System.exit(1);
    }
    System.exit(0);
  }

  private static void run(Connection connection, Path folder) throws IOException, SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(Files.readString(folder.resolve(SQL)));
        Writer output = Files.newBufferedWriter(folder.resolve(ROWS))) {
      int columns = rows.getMetaData().getColumnCount();
      while (rows.next()) {
        for (int column = 1; column <= columns; column++) {
          output.append(rows.getString(column)).append(column < columns ? SEPARATOR : '\n');
        }
      }
    }
  }

  private static double peakGigabytes() throws IOException {
    Path status = Path.of("/proc/self/status");
    if (!Files.exists(status)) {
      return Double.NaN;
    }
    return Files.readAllLines(status).stream()
        .filter(line -> line.startsWith("VmHWM:"))
        .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e9)
        .findFirst()
        .orElse(Double.NaN);
  }
}

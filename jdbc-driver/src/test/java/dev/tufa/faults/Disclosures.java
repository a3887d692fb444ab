package dev.tufa.faults;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import java.util.stream.Stream;

/** Gathers all that Tufa shows, prints, logs and stores while this is open. */
final class Disclosures implements AutoCloseable {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final PrintStream all = new PrintStream(bytes, true, UTF_8);
  private final PrintStream output = System.out;
  private final PrintStream error = System.err;
  private final Logger root = Logger.getLogger("");
  private final Level level = root.getLevel();
  private final Handler log = new StreamHandler(all, new SimpleFormatter());

  Disclosures() {
    System.setOut(all);
    System.setErr(all);
    log.setLevel(Level.ALL);
    // The JDK's own traces of HTTP show whole requests, those that the test's servers get too.
    log.setFilter(
        entry -> !String.valueOf(entry.getLoggerName()).matches("(com\\.)?(sun|jdk)\\..*"));
    root.addHandler(log);
    root.setLevel(Level.ALL);
  }

  void add(Object shown) {
    all.println(shown);
  }

  /** A failure or a warning, with its causes and those that follow it. */
  void addChain(SQLException first) {
    for (SQLException next = first; next != null; next = next.getNextException()) {
      add(Throwables.getStackTraceAsString(next));
    }
  }

  void run(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      try {
        if (statement.execute(sql)) {
          addRows(statement.getResultSet());
        }
      } catch (SQLException e) {
        addChain(e);
      }
      add(statement);
      addChain(statement.getWarnings());
    }
  }

  /** What a connection tells of itself, through JDBC and through Tufa's own tables. */
  void inspect(Connection connection) throws SQLException, ReflectiveOperationException {
    DatabaseMetaData metadata = connection.getMetaData();
    add(connection + " " + connection.getClientInfo() + " " + metadata);
    for (Method getter : DatabaseMetaData.class.getMethods()) {
      if (getter.getParameterCount() == 0 && getter.getReturnType() == String.class) {
        add(getter.invoke(metadata));
      }
    }
    addRows(metadata.getSchemas());
    try (ResultSet tables = metadata.getTables(null, "tufa", "%", null)) {
      while (tables.next()) {
        run(connection, "SELECT * FROM tufa." + tables.getString("TABLE_NAME"));
      }
    }
    addChain(connection.getWarnings());
  }

  /** Every file's name and bytes. */
  void addFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        add(file + " " + Files.readString(file, ISO_8859_1));
      }
    }
  }

  String text() {
    log.flush();
    return bytes.toString(UTF_8);
  }

  private void addRows(ResultSet rows) throws SQLException {
    try (rows) {
      while (rows.next()) {
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          add(rows.getString(column));
        }
      }
    }
  }

  @Override
  public void close() {
    root.setLevel(level);
    root.removeHandler(log);
    System.setOut(output);
    System.setErr(error);
  }
}

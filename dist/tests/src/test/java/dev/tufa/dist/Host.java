package dev.tufa.dist;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.ServiceLoader;

/** Stands for a BI tool: it has old libraries of its own, and never calls {@code System.exit}. */
public final class Host {
  private Host() {}

  /** Takes the SQL, and then any jar to load in a class loader of its own. */
  public static void main(String[] arguments) throws Exception {
    requireOwn("com.google.common.collect.ImmutableList", "guava-18");
    requireOwn("com.fasterxml.jackson.databind.ObjectMapper", "jackson-databind-2.9");
    requireOwn("com.google.protobuf.ByteString", "protobuf-java-2.5");
    ClassLoader loader = Host.class.getClassLoader();
    if (arguments.length > 1) {
      // It asks the host first, as most tools' loaders do, and is not the thread's context loader.
      loader = new URLClassLoader(new URL[] {Path.of(arguments[1]).toUri().toURL()}, loader);
    }
    Driver driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
    try (Connection connection = driver.connect("jdbc:tufa:data", new Properties());
        Statement statement = connection.createStatement()) {
      require(first(statement, "SELECT UPPER('\u044f')").equals("\u042f"), "text beyond Latin-1");
      require(first(statement, "EXPLAIN " + arguments[0]) != null, "a plan");
      // Spark has no CHUNKS.
      String text = System.getenv("TUFA_ENGINE") == null ? "CHUNKS(text)[1]" : "text";
      require(
          String.valueOf(first(statement, "SELECT " + text + " FROM data_pages"))
              .startsWith("Tent"),
          "a PDF's text");
      try {
        first(statement, "SELECT body, COUNT(*) FROM notes");
        require(false, "an error");
      } catch (SQLException e) {
        require(e.getMessage().contains("body"), "Calcite's words, not " + e);
      }
      System.out.println(first(statement, arguments[0]));
    }
  }

  private static String first(Statement statement, String sql) throws SQLException {
    try (ResultSet rows = statement.executeQuery(sql)) {
      require(rows.next(), "a row");
      return rows.getString(1);
    }
  }

  private static void requireOwn(String name, String jar) throws ClassNotFoundException {
    URL place = Class.forName(name).getProtectionDomain().getCodeSource().getLocation();
    require(place.getPath().contains(jar), jar + ", not " + place);
  }

  private static void require(boolean holds, String expected) {
    if (!holds) {
      throw new AssertionError("Expected " + expected);
    }
  }
}

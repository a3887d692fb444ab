package dev.tufa.spark.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** The JDBC driver in a process of its own, which like a user's finds Spark by SPARK_HOME. */
final class Client implements AutoCloseable {
  private static final String ROWS = "rows:";

  private final Process process;
  private final Path errors;

  Client(Path sparkHome, Path folder, List<String> flags) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx600m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.addAll(flags);
    command.addAll(List.of("-cp", withoutSpark(), Client.class.getName()));
    errors = folder.resolve("errors.txt");
    var builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
    builder.environment().put("SPARK_HOME", sparkHome.toAbsolutePath().toString());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    process = builder.start();
  }

  private static String withoutSpark() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> !new File(entry).getName().matches("spark-.*\\.jar"))
        .map(entry -> new File(entry).getAbsolutePath())
        .collect(Collectors.joining(File.pathSeparator));
  }

  /** The first column of a query, on a new connection. */
  List<String> query(String url, String sql) throws IOException, SQLException {
    process.outputWriter(UTF_8).append(url + "\n" + sql + "\n").flush();
    String reply = process.inputReader(UTF_8).readLine();
    if (reply == null || !reply.startsWith(ROWS)) {
      throw new SQLException(Objects.requireNonNullElse(reply, Files.readString(errors)));
    }
    return Arrays.stream(reply.split("\t")).skip(1).toList();
  }

  /** Connections stay open to the end, and so share one Spark application. */
  public static void main(String[] arguments) throws IOException {
    var input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String url = input.readLine(); url != null; url = input.readLine()) {
      String sql = input.readLine();
      try (ResultSet rows = DriverManager.getConnection(url).createStatement().executeQuery(sql)) {
        var reply = new StringJoiner("\t").add(ROWS);
        while (rows.next()) {
          reply.add(rows.getString(1));
        }
        System.out.println(reply);
      } catch (SQLException e) {
        e.printStackTrace();
        System.out.println(e.getSQLState() + " " + e.getMessage().replace('\n', ' '));
      }
    }
    System.exit(0);
  }

  @Override
  public void close() throws IOException, InterruptedException {
    try {
      process.getOutputStream().close();
      process.waitFor(1, TimeUnit.MINUTES);
    } finally {
      process.destroyForcibly();
    }
  }
}

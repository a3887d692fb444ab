package dev.tufa.spark.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.Internals;
import dev.tufa.Tufa;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.planner.engine.Engine;
import dev.tufa.spark.LocalSpark;
import dev.tufa.spark.cluster.Cluster;
import dev.tufa.spark.session.SessionCluster;
import dev.tufa.wiring.Overlay;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;

/** One folder of data under DuckDB, and under a Spark session of its own. */
final class BothEngines implements AutoCloseable {
  final SparkSession session = LocalSpark.session().newSession();
  final LoopbackLlm llm = new LoopbackLlm();
  final Path data;

  private final Path folder;
  private final Tufa duckDb;
  private final Tufa spark;

  private record OnCluster(Cluster cluster) implements Overlay {
    @Override
    public String name() {
      return "local[2]";
    }

    @Override
    public Engine over(DuckDbEngine local) {
      return new SparkEngine(local, cluster);
    }

    @Override
    public void close() {
      cluster.close();
    }
  }

  BothEngines(Path folder) throws IOException, SQLException {
    this.folder = folder;
    this.data = Files.createDirectory(folder.resolve("data"));
    session.conf().set("spark.tufa.scratch", folder.resolve("scratch").toString());
    Files.createDirectory(folder.resolve("scratch"));
    duckDb = builder().build();
    spark = Internals.build(builder(), new OnCluster(new SessionCluster(session)));
  }

  private Tufa.Builder builder() {
    var builder = Tufa.builder().source(data).set("store", "none").set("mode", "exact");
    llm.environment(folder).entrySet().stream()
        .filter(variable -> variable.getKey().startsWith("TUFA_LLM"))
        .forEach(
            variable ->
                builder.set(
                    variable.getKey().endsWith("URL") ? "llm_url" : "llm", variable.getValue()));
    return builder;
  }

  /** Has DuckDB itself write a query's rows to the data. */
  void write(String name, String query, String options) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("COPY (%s) TO '%s' (%s)".formatted(query, data.resolve(name), options));
    }
  }

  /** Asserts the same types, rows and order, and that there are rows. */
  void assertSame(String query) throws SQLException {
    assertThat(run(spark, query)).as(query).hasSizeGreaterThan(1).isEqualTo(run(duckDb, query));
  }

  List<String> onSpark(String statement) throws SQLException {
    return run(spark, statement).stream().skip(1).toList();
  }

  Connection connectToSpark() throws SQLException {
    return spark.dataSource().getConnection();
  }

  /** What lies in Spark's scratch folder, but for checksums. */
  List<Path> copies() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("scratch"))) {
      return files
          .filter(Files::isRegularFile)
          .filter(file -> !file.toString().endsWith(".crc"))
          .toList();
    }
  }

  /** The columns' types, then the rows. */
  private static List<String> run(Tufa tufa, String sql) throws SQLException {
    try (Connection connection = tufa.dataSource().getConnection();
        Statement statement = connection.createStatement()) {
      if (!statement.execute(sql)) {
        return List.of();
      }
      ResultSet rows = statement.getResultSet();
      int width = rows.getMetaData().getColumnCount();
      var types = new StringJoiner("|");
      for (int i = 1; i <= width; i++) {
        types.add(rows.getMetaData().getColumnTypeName(i));
      }
      List<String> lines = new ArrayList<>(List.of(types.toString()));
      while (rows.next()) {
        var line = new StringJoiner("|");
        for (int i = 1; i <= width; i++) {
          line.add(rows.getString(i));
        }
        lines.add(line.toString());
      }
      return lines;
    }
  }

  @Override
  public void close() {
    spark.close();
    duckDb.close();
    llm.close();
  }
}

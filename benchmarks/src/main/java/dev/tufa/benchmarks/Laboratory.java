package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ContiguousSet;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.cost.Range;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs statements over a workload's tables, each with an empty store. */
final class Laboratory implements AutoCloseable {
  private static final Pattern FIGURE = Pattern.compile("([\\d,]+)(?: \\(([\\d,]+)–([\\d,]+)\\))?");

  /** The ids that a statement returned, and the tokens that it took. */
  record Result(Set<Integer> ids, long tokens) {}

  /** The judgments that EXPLAIN SAMPLE expected, and those that the query took after it. */
  record Prediction(Range expected, long spent) {
    /** How far off the likeliest figure was, either way. */
    double factor() {
      double ratio = Math.max(1, expected.likely()) / (double) Math.max(1, spent);
      return Math.max(ratio, 1 / ratio);
    }

    boolean holds() {
      return expected.low() <= (double) spent && (double) spent <= expected.high();
    }
  }

  private record Experiment(
      String sql, Set<Integer> ids, Runner runner, int seed, Map<String, String> more) {}

  private final Path folder = Files.createTempDirectory("tufa-benchmark");
  private final List<String> lines;
  private final StandIn standIn;
  private final Map<Experiment, Result> results = new HashMap<>();

  Laboratory(Workload workload) throws IOException {
    this.lines = workload.lines();
    StandIn.Knowledge knowledge = workload.knowledge();
    Files.write(folder.resolve("whole.jsonl"), lines);
    for (Map.Entry<String, List<String>> table : workload.others().entrySet()) {
      Files.write(folder.resolve(table.getKey() + ".jsonl"), Runner.jsonLines(table.getValue()));
    }
    this.standIn = new StandIn(knowledge);
  }

  Set<Integer> all() {
    return ContiguousSet.closedOpen(0, lines.size());
  }

  /** Runs a query on just these rows of t, unless that has been done. */
  Result run(String sql, Set<Integer> ids, Runner runner, int seed, Map<String, String> more)
      throws IOException, SQLException {
    var experiment = new Experiment(sql, ids, runner, seed, more);
    Result result = ids.isEmpty() ? new Result(ids, 0) : results.get(experiment);
    if (result == null) {
      try (Connection connection = connect(ids, runner, seed, more)) {
        long before = standIn.tokens();
        result = new Result(ids(connection, sql), standIn.tokens() - before);
      }
      results.put(experiment, result);
    }
    return result;
  }

  Prediction predict(String sql, Runner runner, int seed) throws IOException, SQLException {
    try (Connection connection = connect(all(), runner, seed, Map.of())) {
      Range expected = judgments(connection, sql);
      long before = standIn.judgments();
      ids(connection, sql);
      return new Prediction(expected, standIn.judgments() - before);
    }
  }

  private Connection connect(Set<Integer> ids, Runner runner, int seed, Map<String, String> more)
      throws IOException, SQLException {
    Files.write(folder.resolve("t.jsonl"), ids.stream().sorted().map(lines::get).toList());
    return runner.connect(folder, standIn, seed, more);
  }

  private static Set<Integer> ids(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      Set<Integer> ids = new HashSet<>();
      while (rows.next()) {
        ids.add(rows.getInt(1));
      }
      return ids;
    }
  }

  private static Range judgments(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet plan = statement.executeQuery("EXPLAIN SAMPLE " + sql)) {
      while (plan.next()) {
        Matcher figure = FIGURE.matcher(plan.getString("judgments"));
        if (plan.getString("step").equals("Total") && figure.matches()) {
          return new Range(number(figure, 2), number(figure, 1), number(figure, 3));
        }
      }
      throw new IllegalStateException("EXPLAIN SAMPLE gave no total");
    }
  }

  private static double number(Matcher figure, int group) {
    return Double.parseDouble(
        requireNonNullElse(figure.group(group), figure.group(1)).replace(",", ""));
  }

  @Override
  public void close() throws IOException {
    standIn.close();
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}

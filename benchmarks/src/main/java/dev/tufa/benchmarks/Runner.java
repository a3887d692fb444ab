package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.TufaDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs a trial through the JDBC driver, once for each seed, and each time with an empty store. */
final class Runner {
  // With these, the figures depend on neither the machine's speed nor what it has downloaded.
  private static final ImmutableMap<String, String> DEFAULTS =
      ImmutableMap.of("small", "none", "time_price", "0", "budget", "none");
  private static final ImmutableSet<String> FIXED =
      ImmutableSet.of("llm", "llm_url", "llm_key", "store", "seed");

  private final Map<String, String> environment;
  private final Map<String, String> settings = new LinkedHashMap<>(DEFAULTS);
  private final int seeds;

  /** What one run cost, as the stand-in counted it, and how good its result was. */
  record Outcome(long judgments, long tokens, Map<String, Double> quality) {}

  Runner(Map<String, String> environment, Map<String, String> given, int seeds) {
    this.environment = environment;
    this.seeds = seeds;
    given.forEach((name, value) -> settings.put(name.toLowerCase(Locale.ROOT), value));
    check(seeds > 0, "The option --seeds must be 1 or more.");
    FIXED.forEach(
        name ->
            check(
                !settings.containsKey(name),
                "A benchmark chooses " + name + " itself, so leave out that setting."));
    check(
        !settings.getOrDefault("small", "").strip().toLowerCase(Locale.ROOT).startsWith("openai:"),
        "The stand-in would play a small openai model too. Choose embedded, or another provider.");
  }

  List<Outcome> run(Trial trial) throws IOException, SQLException {
    Path folder = Files.createTempDirectory("tufa-benchmark");
    try {
      for (Map.Entry<String, List<String>> table : trial.tables().entrySet()) {
        Files.write(folder.resolve(table.getKey() + ".jsonl"), jsonLines(table.getValue()));
      }
      List<Outcome> outcomes = new ArrayList<>();
      for (int seed = 1; seed <= seeds; seed++) {
        outcomes.add(run(trial, folder, seed));
      }
      return outcomes;
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  int seeds() {
    return seeds;
  }

  /** Over the folder's tables, with an empty store and these settings on top of the usual ones. */
  Connection connect(Path folder, StandIn standIn, int seed, Map<String, String> more)
      throws SQLException {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.putAll(more);
    all.putAll(
        Map.of(
            "llm",
            "openai:stand-in",
            "llm_url",
            standIn.url(),
            "store",
            "none",
            "seed",
            Integer.toString(seed)));
    return requireNonNull(
        new TufaDriver(environment).connect(TufaDriver.url(List.of(folder.toString()), all), null));
  }

  double confidence() {
    String given = settings.get("confidence");
    return (given == null ? Settings.DEFAULTS : Settings.DEFAULTS.with("confidence", given))
        .get(Settings.CONFIDENCE);
  }

  private Outcome run(Trial trial, Path folder, int seed) throws IOException, SQLException {
    try (var standIn = new StandIn(trial.oracle());
        Connection connection = connect(folder, standIn, seed, Map.of());
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(trial.sql())) {
      List<Trial.Row> rows = new ArrayList<>();
      while (result.next()) {
        rows.add(new Trial.Row(result.getInt(1), Strings.nullToEmpty(result.getString(2))));
      }
      return new Outcome(standIn.judgments(), standIn.tokens(), trial.marker().apply(rows));
    }
  }

  /** In JSON, a text or label such as 007 stays a text. */
  static List<String> jsonLines(List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(
            id ->
                JsonNodeFactory.instance
                    .objectNode()
                    .put("id", id)
                    .put("text", texts.get(id))
                    .toString())
        .toList();
  }

  private static void check(boolean holds, String message) {
    if (!holds) {
      throw new TufaException(ErrorCode.BAD_SETTING, message);
    }
  }
}

package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class AskCommandTest {
  private static final String COUNT = "SELECT COUNT(*) AS n FROM pets";

  @TempDir Path folder;

  private final Map<String, String> environment = new HashMap<>();
  private ChatServer model;
  private Path data;
  private String output = "";
  private String error = "";

  /** What a person types; with nothing, there is no terminal. */
  private String typed = "";

  @BeforeEach
  void start() throws IOException {
    model = new ChatServer();
    data = Files.createDirectory(folder.resolve("data"));
    Files.writeString(data.resolve("pets.csv"), "name,legs\nRex,4\nPol\u001b[2Jly,2\n");
    environment.put("TUFA_LLM", "openai:scripted");
    environment.put("TUFA_LLM_URL", model.url());
    environment.put("TUFA_STORE", folder.resolve("store").toString());
    environment.put("TUFA_CACHE", folder.resolve("cache").toString());
  }

  @AfterEach
  void stop() {
    model.close();
  }

  private int ask(String... arguments) {
    List<String> line = new ArrayList<>(List.of("ask", data.toString()));
    line.addAll(List.of(arguments));
    var out = new StringWriter();
    var steps = new StringWriter();
    int status =
        Main.run(
            new Surroundings(
                new ByteArrayInputStream(typed.getBytes(UTF_8)),
                out,
                new PrintWriter(steps, true),
                !typed.isEmpty(),
                typed.isEmpty() ? 0 : 80,
                0,
                environment),
            line.toArray(String[]::new));
    output = out.toString();
    error = steps.toString();
    return status;
  }

  @Test
  void answersWithItsSqlAndCostAndGoesOn() {
    model.call("query", Map.of("sql", COUNT));
    model.say("There are \u001b[2J2.");
    assertThat(ask("How many pets?")).as(error).isZero();
    assertThat(output)
        .startsWith("There are \\u001b[2J2.\n\nSQL:\n    " + COUNT)
        .contains("Cost: 2 steps");
    assertThat(error).contains("> query", COUNT, "1 row | no LLM").doesNotContain("\u001b");

    typed = "\n";
    model.call(
        "chart", Map.of("sql", "SELECT name, legs FROM pets", "kind", "bar", "title", "Legs"));
    model.say("Rex leads.");
    assertThat(ask("--continue", "Chart them")).as(error).isZero();
    assertThat(Iterables.getLast(model.heard)).contains("How many pets?");
    assertThat(output).containsOnlyOnce("Rex leads.").contains("█", "Pol\\u001b[2Jly");
    assertThat(ask("--continue")).isEqualTo(Main.FAILED);
    assertThat(error).contains("has ended");
  }

  @Test
  void namesALargeResultWhichALaterCommandReads() throws IOException {
    Files.writeString(data.resolve("ants.csv"), "legs\n" + "6\n".repeat(60));
    model.call("query", Map.of("sql", "SELECT * FROM ants"));
    model.say("Many.");
    ask("List the ants");
    assertThat(error).contains("60 rows, kept as results.result_1 | ");

    model.call("query", Map.of("sql", "SELECT SUM(legs) AS n FROM results.result_1"));
    model.say("More.");
    ask("--continue", "How many legs?");
    assertThat(Iterables.getLast(model.heard)).contains("[[360]]");
  }

  @Test
  void changesNothingUnlessAllowed() {
    Path copy = data.resolve("copy.csv");
    String sql = "COPY (SELECT * FROM pets) TO '" + copy + "'";
    for (int i = 0; i < 4; i++) {
      model.call("change", Map.of("sql", sql));
      model.say("Very well.");
    }
    assertThat(ask("Copy them")).as(error).isZero();
    assertThat(error).contains(sql, "--approve never");
    typed = "yes, but as Parquet\n";
    ask("Copy them");
    assertThat(output).contains(sql, "Run it?");
    assertThat(Iterables.getLast(model.heard)).contains("but as Parquet");
    ask("--sql", "--approve", "never", "Copy them");
    assertThat(output).isEqualTo(sql + "\n");
    assertThat(error).contains("> check\n    " + sql);
    assertThat(copy).doesNotExist();

    typed = "y\n";
    ask("Copy them");
    assertThat(copy).content().contains("Rex");
  }

  @Test
  void asksBeforeEveryCallOrBeforeNone() {
    model.call("query", Map.of("sql", COUNT));
    model.say("I cannot say.");
    typed = "n\n";
    ask("--approve", "always", "How many?");
    assertThat(output).contains("Run it?", "No SQL was run.");

    typed = "";
    model.call("change", Map.of("sql", "CREATE VIEW tally AS " + COUNT));
    model.say("Done.");
    ask("--approve", "never", "Keep the count");
    assertThat(output).contains("SQL:\n    CREATE VIEW tally");
  }

  @Test
  void refusesWhatCannotWorkBeforeAnyRequestOrDownload() {
    assertThat(ask("pest.csv")).isEqualTo(Main.FAILED);
    assertThat(error).contains("then the question");
    ask("shop=postgres://me:a secret@host/shop");
    assertThat(error).contains("then the question");
    ask("--continue", "And then?");
    assertThat(error).contains("no conversation");
    ask("--approve", "always", "How many?");
    assertThat(error).contains("needs a terminal");
    environment.keySet().removeAll(List.of("TUFA_LLM", "TUFA_LLM_URL"));
    ask("How many?");
    assertThat(error).contains("cannot drive an agent", "llm=openai:", "llm=ollama:");
    assertThat(model.heard).isEmpty();
    assertThat(folder.resolve("cache/models")).doesNotExist();
  }

  @Test
  void aSignalStopsTheQuestionAndAKillLeavesItToBeResumed() throws Exception {
    Process stopped = askUntilUnanswered();
    stopped.toHandle().destroy();
    stopped.waitFor();
    assertThat(folder.resolve("printed")).content().contains("Cost: 1 step", "Error: ");
    ask("--continue");
    assertThat(error).contains("has ended");

    askUntilUnanswered().destroyForcibly().waitFor();
    model.say("Two.");
    assertThat(ask("--continue")).as(error).isZero();
    assertThat(output).startsWith("Two.").contains(COUNT);
    assertThat(error).doesNotContain("> query");
  }

  private Process askUntilUnanswered() throws IOException, InterruptedException {
    model.call("query", Map.of("sql", COUNT));
    var builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "ask",
                data.toString(),
                "How many?")
            .redirectErrorStream(true)
            .redirectOutput(folder.resolve("printed").toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    assertThat(model.unanswered.tryAcquire(2, TimeUnit.MINUTES)).isTrue();
    return process;
  }
}

package dev.tufa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class EvalCommandTest {
  @TempDir Path folder;

  private final StringWriter output = new StringWriter();
  private final StringWriter error = new StringWriter();

  private int eval(ChatServer model, String questions, String... options) throws IOException {
    Path file = Files.writeString(folder.resolve("questions.txt"), questions);
    Map<String, String> environment =
        Map.of(
            "TUFA_LLM", "openai:scripted",
            "TUFA_LLM_URL", model.url(),
            "TUFA_LLM_PRICE", "1/1",
            "TUFA_STORE", "none",
            "TUFA_CACHE", folder.resolve("cache").toString());
    return Main.run(
        new Surroundings(
            InputStream.nullInputStream(),
            output,
            new PrintWriter(error, true),
            false,
            0,
            0,
            environment),
        Stream.concat(
                Stream.of("eval", "../../examples/data", "--questions", file.toString()),
                Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void reportsPassesCostAndWhereAttemptsFailed() throws IOException {
    try (var model = new ChatServer()) {
      model.call("query", Map.of("sql", "SELECT count(*) FROM teams"));
      model.say("Seven.\nFinal answer: 7");
      model.call("query", Map.of("sql", "SELECT nosuch FROM teams"));
      model.say("Final answer: \u001b[2Jnot sales");
      model.say("There are 7.");
      model.call("query", Map.of("sql", "SELECT nosuch FROM teams"));
      model.say("Final answer: billing");
      String questions = "question: How many teams?\nnumber: 7\nquestion: Who sells?\ntext: sales";
      assertThat(eval(model, questions, "-k", "2", "--budget", "$2")).as("%s", error).isZero();
    }
    assertThat(error.toString())
        .contains("2 questions | 2 attempts each", "total budget: $2.00", "billing, and not sales")
        .doesNotContain("\u001b");
    assertThat(output.toString())
        .containsSubsequence(
            "1 | 1 of 2 passed",
            "2 | 0 of 2 passed",
            "query at step 1 | wrong answer | 2 attempts | question 2\n",
            "no tool | no final answer | 1 attempt | question 1\n",
            "query at step 1 | 2 calls | first: ",
            "pass@1: 25.0% over 2 questions\npass@2: 50.0% over 2 questions\n")
        .containsPattern("Cost: [1-9][\\d,]+ tokens, \\$0.0\\d+, for 4 of 4 attempts");
  }

  @Test
  void badInputCostsNothing() throws IOException {
    String good = "question: How many?\nnumber: 7\n";
    try (var model = new ChatServer()) {
      assertThat(eval(model, good + "question: And?")).isOne();
      assertThat(eval(model, good, "-k", "0")).isOne();
      assertThat(eval(model, good, "--budget", "lots")).isOne();
      assertThat(eval(model, good, "--budget", "10")).isOne();
      assertThat(eval(model, good, "--set", "llm=embedded", "--set", "llm_url=")).isOne();
      assertThat(model.heard).isEmpty();
    }
    assertThat(error.toString())
        .containsSubsequence(
            "Line 3 of", "-k must be", "--budget must be", "cannot drive an agent");
    assertThat(output.toString()).contains("pass@1: not measured", "Raise --budget");
  }
}

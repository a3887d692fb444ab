package dev.tufa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the command in a JVM of its own, to see all that it prints. */
class ProcessTest {
  @TempDir Path folder;

  private record Outcome(int status, String output, String error) {}

  private Outcome tufa(String input, String... arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-Duser.home=" + folder, "-Djdk.console=java.base"));
    command.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of(arguments));
    var builder =
        new ProcessBuilder(command)
            .redirectInput(Files.writeString(folder.resolve("input"), input).toFile())
            .redirectOutput(folder.resolve("output").toFile())
            .redirectError(folder.resolve("error").toFile());
    builder.environment().clear();
    builder.environment().putAll(Map.of("LC_ALL", "C", "TUFA_STORE", "none"));
    return new Outcome(
        builder.start().waitFor(),
        Files.readString(folder.resolve("output")),
        Files.readString(folder.resolve("error")));
  }

  @Test
  void speaksUtf8InAnAsciiLocaleAndAddsNoNoise() throws Exception {
    Outcome outcome = tufa("SELECT UPPER('é') AS e", "sql", "--format", "csv");
    assertThat(outcome.error()).matches("1 row \\| no LLM \\| [\\d.]+ s\\R");
    assertThat(outcome.output()).isEqualTo("e\nÉ\n");
    assertThat(outcome.status()).isZero();
  }

  @Test
  void shellListsTablesRunsSqlAndOutlivesAMistake() throws Exception {
    Outcome outcome =
        tufa(
            "!tables\nSELECT nmae FROM teams;\nSELECT 6 * COUNT(*) FROM teams;\n!quit\n",
            "shell",
            "../../examples/data");
    assertThat(outcome.output()).contains("catalogue", "REF_GENERATION", "| 42 ");
    assertThat(outcome.error())
        .containsOnlyOnce("Error: ")
        .contains("1 row | no LLM")
        .doesNotContain("selected", "\tat ");
    assertThat(outcome.status()).isEqualTo(Main.FAILED);
  }
}

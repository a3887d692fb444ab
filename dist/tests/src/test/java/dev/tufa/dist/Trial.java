package dev.tufa.dist;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.tufa.core.settings.Settings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One semantic query, for another process to run. It needs every native library that Tufa has. */
final class Trial {
  static final String VERSION = System.getProperty("tufa.version");
  static final String SQL =
      "SELECT COUNT(*) AS n FROM notes WHERE body MEANS 'asks for money back'";
  static final String SPARK_HOME = absolute("../../adapters/spark/home/target");

  private static final int ROWS = 1_200;
  private static final int REFUNDS = ROWS / 2;
  private static final int MOST_MINUTES = 10;

  private final Path folder;
  private final Path jdk;
  private final Map<String, String> variables = new HashMap<>();

  /** What a process that ended by itself has printed. */
  record Printed(String output, String error) {}

  Trial(Path folder, Path jdk) throws IOException {
    this.folder = folder;
    this.jdk = jdk;
    List<String> lines = new ArrayList<>(List.of("body"));
    for (int i = 0; i < ROWS; i++) {
      lines.add(i < REFUNDS ? "I want a refund for order " + i : "Lovely weather on day " + i);
    }
    Files.write(Files.createDirectory(folder.resolve("data")).resolve("notes.csv"), lines);
    Files.copy(Path.of("../../examples/manuals/outdoor/tent.pdf"), folder.resolve("data/tent.pdf"));
  }

  /** The JDK that runs the tests, and those that OTHER_JAVA_HOMES lists as PATH would. */
  static List<Path> jdks() {
    String homes =
        System.getProperty("java.home")
            + File.pathSeparator
            + System.getenv().getOrDefault("OTHER_JAVA_HOMES", "");
    return Splitter.on(File.pathSeparator)
        .omitEmptyStrings()
        .splitToStream(homes)
        .map(Path::of)
        .distinct()
        .toList();
  }

  static String absolute(String path) {
    return Path.of(path).toAbsolutePath().normalize().toString();
  }

  /** Gives the later commands an environment variable. */
  void set(String name, String value) {
    variables.put(name, value);
  }

  String java() {
    return jdk.resolve("bin/java").toString();
  }

  int javaVersion() throws IOException {
    return Integer.parseInt(
        Files.readString(jdk.resolve("release"))
            .replaceFirst("(?s).*JAVA_VERSION=\"(\\d+).*", "$1"));
  }

  /** Runs a command that prints the result of {@link #SQL} last, and gives its standard error. */
  String query(String... command) throws IOException, InterruptedException {
    // The models are the user's, to be downloaded once; the vectors must be made anew.
    Path models = Settings.DEFAULTS.get(Settings.CACHE).resolve("models");
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("cache")).resolve("models"),
            Files.createDirectories(models));
    try (var llm = new StandInLlm()) {
      Printed printed =
          run(
              Map.of(
                  "TUFA_LLM",
                  "openai:stand-in",
                  "TUFA_LLM_URL",
                  llm.url(),
                  "TUFA_SMALL",
                  "none",
                  "TUFA_REWRITE",
                  "off",
                  "TUFA_STORE",
                  folder.resolve("store").toString(),
                  "TUFA_CACHE",
                  folder.resolve("cache").toString()),
              command);
      assertThat(printed.output()).as(printed.error()).matches("(n\\R)?" + REFUNDS + "\\R");
      assertThat(llm.judgments()).as(printed.error()).isBetween(1, ROWS / 2);
      assertThat(folder.resolve("cache/vectors")).isNotEmptyDirectory();
      return printed.error();
    } finally {
      Files.delete(link);
    }
  }

  /** Runs a command that must fail, and gives its standard error. */
  String refusal(String... command) throws IOException, InterruptedException {
    return run(1, Map.of("TUFA_STORE", "none"), command).error();
  }

  Printed run(Map<String, String> settings, String... command)
      throws IOException, InterruptedException {
    return run(0, settings, command);
  }

  private Printed run(int status, Map<String, String> settings, String... command)
      throws IOException, InterruptedException {
    Path output = folder.resolve("output");
    Path error = folder.resolve("error");
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.toFile())
            .redirectError(error.toFile());
    Map<String, String> environment = builder.environment();
    if (!settings.isEmpty()) {
      // The query gets no JVM flag, setting or key from whoever runs the tests.
      environment.keySet().removeIf(name -> name.matches("(TUFA|OPENAI|SPARK)_.*|.*JAVA.*_OPT.*"));
    }
    environment.putAll(settings);
    environment.putAll(variables);
    environment.put("JAVA_HOME", jdk.toString());
    environment.put("OPT_OUT_TRACKING", "true");
    Process process = builder.start();
    try {
      boolean ended = process.waitFor(MOST_MINUTES, TimeUnit.MINUTES);
      var printed = new Printed(Files.readString(output), Files.readString(error));
      assertThat(ended).as("ends by itself: %s", printed).isTrue();
      assertThat(process.exitValue()).as("%s", printed).isEqualTo(status);
      return printed;
    } finally {
      process.destroyForcibly();
    }
  }
}

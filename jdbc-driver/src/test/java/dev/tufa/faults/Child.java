package dev.tufa.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Tufa in another process, with its data, store, cache and temporary files under one folder. */
final class Child implements AutoCloseable {
  private final Process process;
  private final BufferedReader output;
  private String task = "";

  /** The line that a statement ended with, which is empty if the process ended first. */
  record Outcome(String line) {
    List<Long> rows() {
      assertThat(line).startsWith("rows ");
      String numbers = line.substring("rows ".length(), line.indexOf('\t'));
      return Splitter.on(',').omitEmptyStrings().splitToStream(numbers).map(Long::valueOf).toList();
    }
  }

  Child(String name, Path home, TallyingLlm llm, String... settings) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("temporary")),
                "-cp",
                System.getProperty("java.class.path"),
                ChildMain.class.getName(),
                home.resolve("data").toString(),
                "store=" + home.resolve("store"),
                "cache=" + home.resolve("cache"),
                "llm=openai:loopback",
                "llm_url=" + llm.url(),
                "llm_key=" + name,
                "small=none",
                "rewrite=off",
                "seed=1"));
    command.addAll(List.of(settings));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeIf(variable -> variable.startsWith("TUFA_"));
    process = builder.start();
    output = process.inputReader(UTF_8);
  }

  /** Starts a query whose one column is a number. */
  void start(String sql) throws IOException {
    process.getOutputStream().write((sql + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Waits for the next statement to end. */
  Outcome next() throws IOException {
    for (String line = output.readLine(); line != null; line = output.readLine()) {
      if (line.startsWith("task ")) {
        task = line;
      } else if (line.startsWith("rows ") || line.startsWith("error ")) {
        return new Outcome(line);
      } else {
        System.err.println(line);
      }
    }
    return new Outcome("");
  }

  Outcome run(String sql) throws IOException {
    start(sql);
    return next();
  }

  /** What it last said that it was doing. */
  String task() {
    return task;
  }

  long pid() {
    return process.pid();
  }

  /** Sends SIGKILL. Through the handle, what the process wrote can still be read. */
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  /** Lets it end in good order. */
  @Override
  public void close() throws IOException {
    try (output) {
      process.getOutputStream().close();
      process.onExit().join();
    }
  }
}

package dev.tufa.benchmarks.speed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A {@link Child} process, as its parent sees it. */
final class Contestant implements AutoCloseable {
  private final Path folder;
  private final Path errors;
  private final Process process;

  Contestant(ProcessBuilder builder, Path folder) throws IOException {
    this.folder = folder;
    this.errors = folder.resolve("errors.txt");
    builder.command().add(folder.toString());
    this.process = builder.redirectError(errors.toFile()).start();
  }

  /** The first statement's time includes connecting. */
  Lap run(String sql) throws IOException {
    Files.writeString(folder.resolve(Child.SQL), sql);
    process.getOutputStream().write('\n');
    process.getOutputStream().flush();
    BufferedReader replies = process.inputReader();
    for (String line = replies.readLine(); line != null; line = replies.readLine()) {
      // A profiler may print there too.
      if (line.startsWith(Child.DONE)) {
        List<String> figures = Splitter.on(Child.SEPARATOR).splitToList(line);
        return new Lap(
            Double.parseDouble(figures.get(1)),
            Double.parseDouble(figures.get(2)),
            Double.parseDouble(figures.get(3)),
            Files.readAllLines(folder.resolve(Child.ROWS)));
      }
    }
    throw new IOException(
        "Its process ended with status %d. %s"
            .formatted(process.onExit().join().exitValue(), firstFault()));
  }

  private String firstFault() throws IOException {
    List<String> lines = Files.readAllLines(errors, ISO_8859_1);
    return lines.stream()
        .filter(line -> line.contains("Exception") || line.contains("Error"))
        .findFirst()
        .orElse(lines.isEmpty() ? "" : lines.get(lines.size() - 1));
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.onExit().join();
  }
}

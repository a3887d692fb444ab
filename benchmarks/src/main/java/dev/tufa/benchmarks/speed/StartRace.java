package dev.tufa.benchmarks.speed;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.tufa.benchmarks.speed.Figure.Aim;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBConnection;

/** The command on a small file, from start to exit, against {@link BareProgram}. */
record StartRace(Path launcher) implements Race {
  private static final int ROWS = 1_000;
  private static final String SQL =
      "SELECT shop, SUM(amount) AS total FROM %s WHERE id > 10 GROUP BY shop ORDER BY shop";

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException, InterruptedException {
    if (!Files.isRegularFile(launcher)) {
      throw new IOException(
          "There is no " + launcher + " here. Run this in Tufa's folder, or give --launcher.");
    }
    Path file =
        Files.write(
            track.emptyFolder().resolve("sales.csv"),
            Stream.concat(
                    Stream.of("id,shop,amount"),
                    IntStream.range(0, ROWS).mapToObj(id -> id + ",shop " + id % 7 + "," + id % 97))
                .toList());
    ProcessBuilder tufa =
        track.process(
            List.of(
                launcher.toAbsolutePath().toString(),
                "sql",
                file.toString(),
                "--format",
                "csv",
                "--set",
                "store=" + track.emptyFolder(),
                "-e",
                SQL.formatted("sales")));
    ProcessBuilder bare =
        track.process(
            List.of(
                Track.java(),
                "-cp",
                bareClassPath(track.emptyFolder()),
                BareProgram.class.getName(),
                SQL.formatted(Tables.literal(file))));
    Path errors = track.emptyFolder().resolve("errors.txt");
    // Not timed, since the launcher may have to build first.
    boolean same = run(tufa, errors).equals(run(bare, errors));
    var duel = new Duel(() -> run(tufa, errors), () -> run(bare, errors));
    int rounds = track.scaled(11);
    for (int round = 0; round < rounds; round++) {
      duel.round();
    }
    return List.of(
        Figure.ofSeconds(
                "tufa sql on a small file, against a bare Java program",
                duel.ours(),
                duel.theirs(),
                Aim.atMost(2.5))
            .provided(same, same ? "the same rows" : "other rows"));
  }

  /** With Tufa's libraries in reach, the program would load every JDBC driver among them. */
  private static String bareClassPath(Path folder) throws IOException {
    String name = BareProgram.class.getName().replace('.', '/') + ".class";
    MoreFiles.createParentDirectories(folder.resolve(name));
    Files.write(folder.resolve(name), Resources.toByteArray(Resources.getResource(name)));
    URI driver =
        URI.create(
            DuckDBConnection.class.getProtectionDomain().getCodeSource().getLocation().toString());
    return folder + File.pathSeparator + Path.of(driver);
  }

  private static List<String> run(ProcessBuilder builder, Path errors)
      throws IOException, InterruptedException {
    Process process = builder.redirectError(errors.toFile()).start();
    process.getOutputStream().close();
    try (BufferedReader output = process.inputReader()) {
      List<String> lines = output.lines().toList();
      if (process.waitFor() != 0) {
        throw new IOException(builder.command().get(0) + " failed: " + Files.readString(errors));
      }
      return lines;
    }
  }
}

package dev.tufa.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tufa.cli.rows.Format;
import dev.tufa.cli.rows.Printing;
import dev.tufa.cli.terminal.HarmlessWriter;
import dev.tufa.cli.terminal.Reporter;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.Script;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tufa sql}: runs statements in order, and stops at the first that fails. */
@Command(
    name = "sql",
    description = {
      "Run SQL and print its rows.",
      "Rows go to standard output; progress and cost go to standard error. With neither -e nor -f,"
          + " the SQL is read from standard input."
    })
final class SqlCommand implements Callable<Integer> {
  /** What a shell reports for a program that wrote to a closed pipe. */
  private static final int PIPE_CLOSED = 141;

  private static final int MOST_SCRIPT_BYTES = 16 << 20;

  private final Surroundings surroundings;

  @Mixin private ConnectionOptions options = new ConnectionOptions();

  @Option(
      names = {"-e", "--execute"},
      order = 1,
      paramLabel = "SQL",
      description = "Statements to run, between semicolons.")
  private List<String> texts = new ArrayList<>();

  @Option(
      names = {"-f", "--file"},
      order = 2,
      paramLabel = "FILE",
      description = "A script to run, after any -e.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--format",
      order = 3,
      paramLabel = "FORMAT",
      description = "table (the default), csv or json.")
  private Format format = Format.TABLE;

  @Option(
      names = "--raw",
      order = 4,
      description = "In CSV, put no apostrophe before a text that looks like a formula.")
  private boolean raw;

  SqlCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() throws SQLException {
    List<String> statements = statements();
    try (var interruption = new Interruption();
        var reporter = new Reporter(surroundings.error(), surroundings.errorColumns());
        Connection connection = options.connect(surroundings.environment(), reporter);
        Statement statement = connection.createStatement()) {
      interruption.cancels(statement::cancel);
      try {
        for (String sql : statements) {
          if (statement.execute(sql)) {
            print(statement, reporter);
          }
        }
        return CommandLine.ExitCode.OK;
      } catch (SQLException e) {
        // After Ctrl-C, the JVM stops as soon as the interruption is closed.
        surroundings.error().println(Main.message(e));
        return Main.FAILED;
      }
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("Broken pipe")) {
        return PIPE_CLOSED;
      }
      throw new TufaException(
          ErrorCode.DATA, "The rows could not be written: " + e.getMessage() + ".", e);
    }
  }

  private void print(Statement statement, Reporter reporter) throws SQLException, IOException {
    int columns = surroundings.outputColumns();
    Writer output = columns > 0 ? new HarmlessWriter(surroundings.output()) : surroundings.output();
    try (ResultSet rows = statement.getResultSet()) {
      try {
        format.print(rows, new Printing(output, columns, raw, reporter::warn));
      } finally {
        output.flush();
      }
    }
  }

  private List<String> statements() {
    List<String> scripts = new ArrayList<>(texts);
    for (Path file : files) {
      try (InputStream input = Files.newInputStream(file)) {
        scripts.add(read(input));
      } catch (IOException e) {
        throw unreadable("The script " + file, e);
      }
    }
    if (scripts.isEmpty()) {
      if (surroundings.interactive()) {
        surroundings.error().println("Type SQL and end it with Ctrl-D, or try 'tufa shell'.");
      }
      try {
        scripts.add(read(surroundings.input()));
      } catch (IOException e) {
        throw unreadable("Standard input", e);
      }
    }
    List<String> statements =
        scripts.stream().flatMap(script -> Script.statements(script).stream()).toList();
    if (statements.isEmpty()) {
      throw new TufaException(
          ErrorCode.SYNTAX, "There is no SQL to run. Give it with -e, -f or on standard input.");
    }
    return statements;
  }

  private static String read(InputStream input) throws IOException {
    byte[] bytes = input.readNBytes(MOST_SCRIPT_BYTES + 1);
    if (bytes.length > MOST_SCRIPT_BYTES) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED, "A script may have at most 16 MB. Give data as a SOURCE.");
    }
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }

  private static TufaException unreadable(String what, IOException cause) {
    String problem =
        cause instanceof NoSuchFileException
            ? " does not exist. Check its path."
            : " cannot be read. It must be readable text in UTF-8.";
    return new TufaException(ErrorCode.BAD_SOURCE, what + problem, cause);
  }
}

package dev.tufa.cli;

import dev.tufa.cli.terminal.Reporter;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code tufa shell}: sqlline, already connected. */
@Command(name = "shell", description = "Open an interactive shell (sqlline).")
final class ShellCommand implements Callable<Integer> {
  private final Surroundings surroundings;

  @Mixin private ConnectionOptions options = new ConnectionOptions();

  ShellCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() throws SQLException, IOException {
    try (var reporter = new Reporter(surroundings.error(), surroundings.errorColumns());
        var driver = new ShellDriver(() -> options.connect(surroundings.environment(), reporter))) {
      return new Shell(surroundings).run() ? CommandLine.ExitCode.OK : Main.FAILED;
    }
  }
}

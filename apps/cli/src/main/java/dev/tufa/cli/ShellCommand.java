package dev.tufa.cli;

import dev.tufa.cli.shell.DiscreetHistory;
import dev.tufa.cli.shell.Names;
import dev.tufa.cli.terminal.Reporter;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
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
      var history =
          new DiscreetHistory(List.of(surroundings.environment(), options.chosen().settings()));
      var shell = new Shell(surroundings, new Names(driver::connection), history, reporter);
      return shell.run() ? CommandLine.ExitCode.OK : Main.FAILED;
    }
  }
}

package dev.tufa.cli;

import dev.tufa.agent.mcp.ToolServer;
import dev.tufa.agent.tool.Toolbox;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.connection.AvaticaDriver;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tufa mcp}: serves the agent's tools until standard input ends. */
@Command(
    name = "mcp",
    description = {
      "Offer the sources to another agent, by MCP over standard input and output.",
      "It is read-only, and the setting budget covers all its calls. See docs/mcp.md."
    })
final class McpCommand implements Callable<Integer> {
  private final Surroundings surroundings;
  @Mixin private ConnectionOptions options = new ConnectionOptions();

  @Option(
      names = "--writable",
      order = 1,
      description = "Offer the tools change and remember too. Tufa itself asks for no approval.")
  private boolean writable;

  McpCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() throws IOException {
    // The protocol has a writer of its own, and what a driver prints must not get into it.
    System.setOut(System.err);
    ConnectionOptions.Chosen chosen = options.chosen();
    Map<String, String> environment = surroundings.environment();
    Settings settings = chosen.resolve(environment);
    try (var parts = new Parts(chosen.places(), settings, environment, Supplied.NOTHING)) {
      var toolbox = new Toolbox(parts.newSession(), writable);
      new ToolServer(toolbox, settings.budget(), AvaticaDriver.VERSION.productVersion)
          .serve(surroundings.input(), surroundings.output());
    }
    return CommandLine.ExitCode.OK;
  }
}

package dev.tufa.cli;

import dev.tufa.cli.terminal.Text;
import dev.tufa.core.Addresses;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.AvaticaDriver;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.logging.LogManager;
import org.duckdb.DuckDBDriver;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code tufa} command. */
@Command(
    name = "tufa",
    description = "SQL that filters, joins, groups and extracts by meaning.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    sortOptions = false,
    usageHelpWidth = 100,
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExample:%n",
    footer =
        "  tufa sql examples/data -e \"SELECT subject FROM tickets WHERE body MEANS 'asks for a refund'\"")
public final class Main {
  static final int FAILED = 1;

  private Main() {}

  public static void main(String[] arguments) {
    LogManager.getLogManager().reset();
    // DuckDB's driver takes about as long to load as the command line does to parse.
    var unused = CompletableFuture.runAsync(DuckDBDriver::new);
    System.exit(run(Surroundings.ofProcess(), arguments));
  }

  static int run(Surroundings surroundings, String... arguments) {
    PrintWriter error = surroundings.error();
    CommandLine command =
        new CommandLine(new Main())
            .addSubcommand(new SqlCommand(surroundings))
            .addSubcommand(new ShellCommand(surroundings))
            .addSubcommand(new AskCommand(surroundings))
            .addSubcommand(new ServeCommand(surroundings))
            .addSubcommand(new McpCommand(surroundings))
            .addSubcommand(new EvalCommand(surroundings))
            .setOut(new PrintWriter(surroundings.output()))
            .setErr(error)
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setParameterExceptionHandler((e, given) -> misuse(e, error))
            .setExecutionExceptionHandler((e, line, parsed) -> fail(e, error));
    try {
      return command.execute(arguments);
    } catch (VirtualMachineError | LinkageError | AssertionError e) {
      return fail(e, error);
    } finally {
      command.getOut().flush();
    }
  }

  private static int misuse(CommandLine.ParameterException e, PrintWriter error) {
    CommandLine command = e.getCommandLine();
    error.println(
        "Error: "
            + Text.harmless(
                withoutSecrets(String.valueOf(e.getMessage())).replaceFirst("^Error: ", "")));
    CommandLine.UnmatchedArgumentException.printSuggestions(e, error);
    error.printf("See '%s --help'.%n", command.getCommandSpec().qualifiedName());
    return CommandLine.ExitCode.USAGE;
  }

  /** The arguments that a message quotes may hold a key, as in {@code --llm_key=KEY}. */
  private static String withoutSecrets(String message) {
    return Addresses.hidden(message)
        .replaceFirst("(?is)(llm[_-]?key|token|password)(?![\\w-])'?[=:, ].+", "$1 ***");
  }

  private static int fail(Throwable failure, PrintWriter error) {
    error.println(message(failure));
    return FAILED;
  }

  static String message(Throwable failure) {
    String message;
    if (failure instanceof SQLException || failure instanceof TufaException) {
      message = String.valueOf(failure.getMessage());
    } else if (failure instanceof OutOfMemoryError) {
      message = "Java ran out of memory. Give it more, as with JAVA_OPTS=-Xmx8g.";
    } else {
      message = "Tufa met a fault of its own; please report it: " + failure;
    }
    return "Error: " + Text.harmless(message);
  }

  /** The command has the version of its driver. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Tufa " + AvaticaDriver.VERSION.productVersion};
    }
  }
}

package dev.tufa.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Maps;
import dev.tufa.benchmarks.speed.SpeedCommand;
import dev.tufa.core.TufaException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command. It prints a Markdown table, with a row for each case that follows its options. */
@Command(
    name = "tufa-benchmarks",
    description =
        "Runs Tufa on labelled CSV files, with a stand-in LLM that answers from the labels. Several cases may follow one another, and @FILE reads arguments from a file.",
    subcommands = {
      FilterCase.class,
      ClassifyCase.class,
      ClusterCase.class,
      JoinCase.class,
      ResolveCase.class,
      PlansCase.class,
      SpeedCommand.class
    },
    subcommandsRepeatable = true,
    synopsisSubcommandLabel = "CASE...",
    usageHelpWidth = 100)
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "Runs each case with the seeds 1 to N (default: 3), and prints medians.")
  int seeds = 3;

  @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A setting for every case.")
  Map<String, String> settings = new LinkedHashMap<>();

  private final Map<String, String> environment;
  private final PrintWriter output;
  private final Table table;

  private Main(Map<String, String> environment, PrintWriter output) {
    this.environment = environment;
    this.output = output;
    this.table = new Table(output);
  }

  public static void main(String[] arguments) {
    LogManager.getLogManager().reset();
    // Or each of the stand-in's replies would wait 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.exit(
        run(
            System.getenv(),
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            arguments));
  }

  static int run(
      Map<String, String> environment, PrintWriter output, PrintWriter error, String... arguments) {
    return new CommandLine(new Main(environment, output))
        .setOut(output)
        .setErr(error)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              boolean worded = failure instanceof TufaException || failure instanceof SQLException;
              error.println("Error: " + (worded ? failure.getMessage() : failure));
              return 1;
            })
        .execute(arguments);
  }

  Runner runner(Map<String, String> ownSettings) {
    Map<String, String> all = new LinkedHashMap<>(settings);
    all.putAll(ownSettings);
    return new Runner(environment(), all, seeds);
  }

  /** The environment, without the settings in it that would change the figures. */
  public Map<String, String> environment() {
    return Maps.filterKeys(
        environment, name -> !name.startsWith("TUFA_") || name.equals("TUFA_CACHE"));
  }

  public Map<String, String> settings() {
    return settings;
  }

  public PrintWriter output() {
    return output;
  }

  Table table() {
    return table;
  }
}

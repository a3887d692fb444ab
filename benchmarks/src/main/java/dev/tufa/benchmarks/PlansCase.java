package dev.tufa.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tufa.benchmarks.Laboratory.Prediction;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

/** Prints a row for each query, and then what they come to. */
@Command(
    name = "plans",
    description =
        "Queries with several operators: the chosen plan against every order, and EXPLAIN SAMPLE against what is spent.")
final class PlansCase implements Callable<Integer> {
  private static final double NEAR_BEST = 1.2;
  private static final double NEAR_SPENT = 2;

  @ParentCommand @Nullable Main main;

  @Parameters(
      index = "0",
      paramLabel = "WORKLOAD",
      description = "A JSON file of queries and their data.")
  Path file = Path.of("");

  @Option(
      names = "--only",
      paramLabel = "WORDS",
      description = "Runs the queries whose names hold these.")
  String only = "";

  @Override
  public Integer call() throws IOException, SQLException {
    Main parent = requireNonNull(main);
    Workload workload = Workload.read(file);
    PrintWriter output = parent.output();
    Map<Map<String, String>, Runner> runners = new HashMap<>();
    List<Comparison> lines = new ArrayList<>();
    try (var laboratory = new Laboratory(workload)) {
      output.println(
          "| Query | Tokens | Over best order | Saving over written | Judgments expected | Spent |");
      output.println("|---|--:|--:|--:|--:|--:|");
      for (Workload.Query query : workload.queries()) {
        Runner runner = runners.computeIfAbsent(query.settings(), parent::runner);
        if (query.name().contains(only)) {
          Comparison line = Comparison.measure(laboratory, query, runner);
          lines.add(line);
          print(query.name(), line, output);
        }
      }
    }
    conclude(lines, output);
    return 0;
  }

  private static void print(String name, Comparison line, PrintWriter output) {
    output.printf(
        Locale.ROOT,
        "| %s | %,.0f | %.2f | %.0f%% | %s | %s |%n",
        Table.cell(name),
        line.chosen(),
        line.overBest(),
        saving(List.of(line)),
        bySeed(line, each -> Math.round(each.expected().likely())),
        bySeed(line, Prediction::spent));
    output.flush();
  }

  private static String bySeed(Comparison line, ToLongFunction<Prediction> figure) {
    return line.predictions().stream()
        .map(each -> Figures.count(figure.applyAsLong(each)))
        .collect(joining("; "));
  }

  private static void conclude(List<Comparison> lines, PrintWriter output) {
    List<Prediction> predictions =
        lines.stream().flatMap(line -> line.predictions().stream()).toList();
    output.printf(
        Locale.ROOT,
        "%nOf %d queries, %d took at most %.1f times the best order's tokens. Together they saved %.0f%% over the orders as written.%n",
        lines.size(),
        lines.stream().filter(line -> line.overBest() <= NEAR_BEST).count(),
        NEAR_BEST,
        saving(lines));
    output.printf(
        Locale.ROOT,
        "Each plan shared at least %.0f%% of its rows with the order as written.%n",
        Math.floor(100 * lines.stream().mapToDouble(Comparison::agreement).min().orElse(1)));
    output.printf(
        Locale.ROOT,
        "Of %d runs of EXPLAIN SAMPLE, %d were within a factor of %.0f, and the range held in %d.%n",
        predictions.size(),
        predictions.stream().filter(each -> each.factor() <= NEAR_SPENT).count(),
        NEAR_SPENT,
        predictions.stream().filter(Prediction::holds).count());
    output.flush();
  }

  /** In per cent. */
  private static double saving(List<Comparison> lines) {
    double written = lines.stream().mapToDouble(Comparison::written).sum();
    double chosen = lines.stream().mapToDouble(Comparison::chosen).sum();
    return 100 * (written - chosen) / Math.max(1, written);
  }
}

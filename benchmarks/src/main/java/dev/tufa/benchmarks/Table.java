package dev.tufa.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.math.Quantiles;
import dev.tufa.benchmarks.Runner.Outcome;
import dev.tufa.core.meter.Figures;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Prints each case's medians as a row of Markdown, as soon as they are known. */
final class Table {
  private final PrintWriter output;
  private boolean begun;

  Table(PrintWriter output) {
    this.output = output;
  }

  void add(String name, Trial trial, List<Outcome> outcomes) {
    if (!begun) {
      output.println("| Case | Rows | Judgments | Share of all | Tokens | Quality |");
      output.println("|---|--:|--:|--:|--:|---|");
      begun = true;
    }
    double judgments = median(outcomes, Outcome::judgments);
    output.printf(
        Locale.ROOT,
        "| %s | %s | %s | %.2f%% | %s | %s |%n",
        cell(name),
        trial.size(),
        Figures.count(Math.round(judgments)),
        100 * judgments / Math.max(1, trial.exhaustive()),
        Figures.count(Math.round(median(outcomes, Outcome::tokens))),
        outcomes.get(0).quality().keySet().stream()
            .map(measure -> measure(measure, outcomes))
            .collect(joining(", ")));
    output.flush();
  }

  /** Rounded down, so that a target which was just missed does not look met. */
  private static String measure(String name, List<Outcome> outcomes) {
    double value = median(outcomes, outcome -> outcome.quality().getOrDefault(name, 0.0));
    return name
        + " "
        + BigDecimal.valueOf(value)
            .setScale(name.equals(Quality.GROUPS) ? 0 : 3, RoundingMode.DOWN);
  }

  private static double median(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
    return Quantiles.median().compute(outcomes.stream().mapToDouble(figure).toArray());
  }

  static String cell(String text) {
    return text.replace("|", "\\|").replaceAll("\\p{Cc}", " ");
  }
}

package dev.tufa.agent.web.console;

import dev.tufa.planner.parse.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a statement is expected to cost.
 *
 * @param plan the rows of its EXPLAIN; none unless it is a query
 * @param caution why it needs a click before it runs, if it does
 */
record Price(List<List<String>> plan, @Nullable String caution) {
  private static final double DEAR_DOLLARS = 0.10;

  /** A local model is free, but this many judgments take it minutes. */
  private static final double DEAR_JUDGMENTS = 1_000;

  private static final int JUDGMENTS = 2;
  private static final int DOLLARS = 4;
  private static final Pattern NUMBER = Pattern.compile("\\d[\\d,]*(\\.\\d+)?");

  /** Goes by the high end of the total's ranges. */
  static Price of(List<List<String>> plan) {
    int at = plan.stream().map(row -> row.get(0)).toList().lastIndexOf("Total");
    List<String> total = plan.get(at);
    if (at < plan.size() - 1) {
      // The only notes on a total are about budgets.
      return new Price(plan, plan.get(at + 1).get(0).replaceFirst("^· ", "It ") + ".");
    } else if (highest(total.get(DOLLARS)) >= DEAR_DOLLARS) {
      return new Price(plan, "It may cost $0.10 or more.");
    } else if (highest(total.get(JUDGMENTS)) >= DEAR_JUDGMENTS) {
      return new Price(plan, "It may take 1,000 judgments or more.");
    }
    return new Price(plan, null);
  }

  /** For what EXPLAIN cannot price. A read-only server refuses a change, so that needs no click. */
  static Price without(Statement statement, boolean writable) {
    if (statement.writes() && writable) {
      return new Price(
          List.of(), "It changes what others see, and may ask the model up to the budget.");
    } else if (statement instanceof Statement.Explain explain
        && explain.depth() != Statement.Explain.Depth.PLAIN) {
      return new Price(
          List.of(),
          "EXPLAIN "
              + explain.depth()
              + " asks the model. Price the query by itself to see how much.");
    }
    return new Price(List.of(), null);
  }

  private static double highest(String figure) {
    return NUMBER
        .matcher(figure)
        .results()
        .mapToDouble(number -> Double.parseDouble(number.group().replace(",", "")))
        .max()
        .orElse(0);
  }
}

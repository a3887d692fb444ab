package dev.tufa.benchmarks;

import com.google.common.collect.Collections2;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Measures each order of a query's steps, by running one after another on the rows that are left.
 */
record Orders(Laboratory laboratory, Workload.Query query, Runner runner, int seed) {
  private static final Pattern GUESSES = Pattern.compile("(?i)\\b(MEANS|CLASSIFY|MATCHES)\\b");

  /** The order as written comes first. */
  List<Laboratory.Result> measure() throws IOException, SQLException {
    List<Laboratory.Result> results = new ArrayList<>();
    for (List<String> order : Collections2.permutations(query.steps())) {
      results.add(run(order));
    }
    return results;
  }

  private Laboratory.Result run(List<String> order) throws IOException, SQLException {
    // The steps divide the chance of a broken promise, as they would in one statement.
    long cascades = Math.max(1, order.stream().filter(GUESSES.asPredicate()).count());
    var share =
        Map.of("confidence", Double.toString(1 - (1 - runner.confidence()) / (double) cascades));
    Set<Integer> left = laboratory.all();
    long tokens = 0;
    for (String step : order) {
      Laboratory.Result result =
          laboratory.run(query.select(List.of(step)), left, runner, seed, share);
      left = result.ids();
      tokens += result.tokens();
    }
    return new Laboratory.Result(left, tokens);
  }
}

package dev.tufa.benchmarks;

import com.google.common.collect.Sets;
import com.google.common.math.IntMath;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A query's chosen plan beside the orders of its steps. The tokens are means over the seeds.
 *
 * @param agreement the least share of the rows that both the plan and the written order returned
 * @param predictions one for each seed
 */
record Comparison(
    double chosen,
    double best,
    double written,
    double agreement,
    List<Laboratory.Prediction> predictions) {
  static Comparison measure(Laboratory laboratory, Workload.Query query, Runner runner)
      throws IOException, SQLException {
    double chosen = 0;
    double[] orders = new double[IntMath.factorial(query.steps().size())];
    double agreement = 1;
    List<Laboratory.Prediction> predictions = new ArrayList<>();
    for (int seed = 1; seed <= runner.seeds(); seed++) {
      List<Laboratory.Result> results = new Orders(laboratory, query, runner, seed).measure();
      for (int order = 0; order < orders.length; order++) {
        orders[order] += (double) results.get(order).tokens() / runner.seeds();
      }
      Laboratory.Result plan =
          laboratory.run(query.whole(), laboratory.all(), runner, seed, Map.of());
      chosen += (double) plan.tokens() / runner.seeds();
      agreement = Math.min(agreement, overlap(plan.ids(), results.get(0).ids()));
      predictions.add(laboratory.predict(query.whole(), runner, seed));
    }
    return new Comparison(chosen, Doubles.min(orders), orders[0], agreement, predictions);
  }

  double overBest() {
    return chosen / Math.max(1, best);
  }

  private static double overlap(Set<Integer> these, Set<Integer> those) {
    return these.equals(those)
        ? 1
        : (double) Sets.intersection(these, those).size() / Sets.union(these, those).size();
  }
}

package dev.tufa.operators.count;

import com.google.common.primitives.Doubles;

/**
 * Bounds on how many of a population's rows pass, given a sample drawn without replacement. Each
 * inverts one tail of the hypergeometric distribution, so the coverage is never below what is
 * asked.
 */
record CountInterval(long population, long drawn, double confidence) {
  /** The fewest that make so many hits in the sample plausible. */
  long low(long hits) {
    long implausible = hits - 1;
    long plausible = population - (drawn - hits);
    while (plausible - implausible > 1) {
      long middle = implausible + (plausible - implausible) / 2;
      if (chanceOfAtLeast(hits, middle) > (1 - confidence) / 2) {
        plausible = middle;
      } else {
        implausible = middle;
      }
    }
    return plausible;
  }

  long high(long hits) {
    return population - low(drawn - hits);
  }

  /** Each term follows from the one before, so that no factorial of the population is needed. */
  private double chanceOfAtLeast(long hits, long passing) {
    long others = population - passing;
    long fewest = Math.max(0, drawn - others);
    double[] logs = new double[Math.toIntExact(Math.min(drawn, passing) - fewest + 1)];
    for (int i = 1; i < logs.length; i++) {
      long k = fewest + i;
      logs[i] =
          logs[i - 1]
              + Math.log((double) (passing - k + 1) / k * (drawn - k + 1) / (others - drawn + k));
    }
    double peak = Doubles.max(logs);
    double all = 0;
    double tail = 0;
    for (int i = 0; i < logs.length; i++) {
      double term = Math.exp(logs[i] - peak);
      all += term;
      tail += fewest + i >= hits ? term : 0;
    }
    return tail / all;
  }
}

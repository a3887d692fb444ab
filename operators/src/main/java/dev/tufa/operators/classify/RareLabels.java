package dev.tufa.operators.classify;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.meter.Figures;
import dev.tufa.operators.audit.Ledger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Names the labels that have so few rows that the promise would hold if all of them were wrong. */
final class RareLabels {
  private static final int MOST_NAMED = 5;

  private RareLabels() {}

  /**
   * The rarest come first. A label that no row was given is among them: it may have been missed.
   */
  static Optional<String> warning(Classes classes, Ledger ledger, Accuracy promise) {
    long[] rows = IntStream.rangeClosed(0, classes.size()).mapToLong(ledger::weightOf).toArray();
    double allowance = (1 - promise.share()) * Arrays.stream(rows).sum();
    List<String> rare =
        classes.labels().stream()
            .filter(label -> rows[classes.number(label)] <= allowance)
            .sorted(Comparator.comparingLong(label -> rows[classes.number(label)]))
            .map(
                label ->
                    "'%s' (%s)"
                        .formatted(label.name(), Figures.count(rows[classes.number(label)], "row")))
            .distinct()
            .toList();
    if (rare.isEmpty()) {
      return Optional.empty();
    }
    String named = rare.stream().limit(MOST_NAMED).collect(joining(", "));
    String more =
        rare.size() > MOST_NAMED ? " and " + Figures.count(rare.size() - MOST_NAMED) + " more" : "";
    return Optional.of(
        "CLASSIFY's accuracy covers all rows together, and these labels are too rare for it to vouch for: %s%s. To be sure of one, filter on it with MEANS, or raise the setting accuracy."
            .formatted(named, more));
  }
}

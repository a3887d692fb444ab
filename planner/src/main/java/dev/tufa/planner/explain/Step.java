package dev.tufa.planner.explain;

import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;
import dev.tufa.planner.stage.Journal;
import java.util.List;
import java.util.Optional;

/**
 * One line of a plan, and those below it.
 *
 * @param notes how it runs, and what it proved
 */
record Step(
    String text,
    List<String> notes,
    Optional<Range> rows,
    Optional<Estimate> expected,
    Optional<Journal.Actual> actual,
    List<Step> inputs) {
  static Step classical(String text, Optional<Range> rows, List<Step> inputs) {
    return new Step(text, List.of(), rows, Optional.empty(), Optional.empty(), inputs);
  }
}

package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.SemanticFunction;

/** Under {@code ORDER BY SCORE(...) LIMIT k}, only the rows that may come first need a score. */
final class FindTopScoresFirst extends FindTopFirst {
  FindTopScoresFirst() {
    super(SemanticFunction.SCORE, SemanticFunction.TOP_SCORE);
  }
}

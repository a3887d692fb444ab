package dev.tufa.planner.rule;

import dev.tufa.planner.semantic.SemanticFunction;

/** Under {@code ORDER BY SIMILARITY(...) DESC LIMIT k}, an index can tell which rows to compare. */
final class FindNearestFirst extends FindTopFirst {
  FindNearestFirst() {
    super(SemanticFunction.SIMILARITY, SemanticFunction.TOP_SIMILARITY);
  }
}

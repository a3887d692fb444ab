package dev.tufa.planner.validate;

import dev.tufa.core.meter.Figures;
import java.util.Optional;

/**
 * How large a part of a query is once all that it repeats is written out.
 *
 * @param subqueries how deep its subqueries in expressions nest, with which the engine's time to
 *     plan doubles
 */
record Extent(long terms, long queries, long semanticCalls, int subqueries) {
  static final Extent NONE = new Extent(0, 0, 0, 0);
  static final Extent TERM = new Extent(1, 0, 0, 0);
  static final Extent QUERY = new Extent(1, 1, 0, 0);
  static final Extent SEMANTIC_CALL = new Extent(1, 0, 1, 0);

  private static final int MAX_TERMS = 100_000;
  private static final int MAX_QUERIES = 500;
  private static final int MAX_SEMANTIC_CALLS = 100;
  private static final int MAX_SUBQUERIES = 12;

  private static final String COUNTED =
      ", counting a view or a WITH query each time that it is read. Save a part with CREATE TABLE, and read that.";

  Extent plus(Extent other) {
    return new Extent(
        terms + other.terms,
        queries + other.queries,
        semanticCalls + other.semanticCalls,
        Math.max(subqueries, other.subqueries));
  }

  /** The engine copies the terms, but a semantic call among them is a column by then. */
  Extent copied(int times) {
    return new Extent(terms * times, queries, semanticCalls, subqueries);
  }

  Extent asSubquery() {
    return new Extent(terms, queries, semanticCalls, subqueries + 1);
  }

  /** The limit that this is past, in words. */
  Optional<String> excess() {
    if (subqueries > MAX_SUBQUERIES) {
      return Optional.of(
          "Subqueries in expressions may nest at most "
              + MAX_SUBQUERIES
              + " deep. Write some of them as joins.");
    } else if (queries > MAX_QUERIES) {
      return Optional.of("A statement may have at most " + MAX_QUERIES + " SELECTs" + COUNTED);
    } else if (semanticCalls > MAX_SEMANTIC_CALLS) {
      return Optional.of(
          "A statement may make at most " + MAX_SEMANTIC_CALLS + " semantic calls" + COUNTED);
    } else if (terms > MAX_TERMS) {
      return Optional.of(
          "A statement may have at most %s once its views, WITH queries and repeated operands (as of BETWEEN, NULLIF and CASE) are written out. Save a part with CREATE TABLE, and read that."
              .formatted(Figures.count(MAX_TERMS, "term")));
    }
    return Optional.empty();
  }
}

package dev.tufa.planner.engine;

import java.util.List;

/**
 * A comparison of a column with constants, which no NULL passes. Texts are only tested for
 * equality, since a source may order them otherwise.
 *
 * @param values Strings, BigDecimals, LocalDates, LocalDateTimes or OffsetDateTimes; only IN has
 *     more than one
 */
public record Restriction(int column, Test test, List<Object> values) {
  /** How the column is compared. */
  public enum Test {
    IN("IN"),
    LESS("<"),
    AT_MOST("<="),
    MORE(">"),
    AT_LEAST(">=");

    private final String sql;

    Test(String sql) {
      this.sql = sql;
    }

    public String sql() {
      return sql;
    }
  }

  public Restriction on(int otherColumn) {
    return new Restriction(otherColumn, test, values);
  }
}

package dev.tufa.planner.engine;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a bounded look at a table found.
 *
 * @param rows how many the table has, unless it was too large to count
 * @param rowsRead how many the columns' figures are about
 * @param columns by name; a column of bytes has none
 * @param madeAt in milliseconds since 1970
 */
public record Profile(
    @Nullable Long rows, long rowsRead, Basis basis, Map<String, Values> columns, long madeAt) {

  /** Which rows were read. */
  public enum Basis {
    ALL_ROWS,
    RANDOM_ROWS,
    FIRST_ROWS
  }

  /**
   * One column's figures. Values are given as text, and long ones are cut.
   *
   * @param distinct how many values there are besides NULL
   * @param range the lowest and the highest value; empty if there are none, or they have no order
   * @param common the values that repeat most, the most frequent first
   * @param meanLength that of the distinct values, in characters
   */
  public record Values(
      long nulls,
      long distinct,
      List<String> range,
      List<Common> common,
      List<String> samples,
      double meanLength) {}

  /** A value, and how many rows have it. */
  public record Common(String value, long rows) {}

  public Optional<Values> of(String column) {
    return Optional.ofNullable(columns.get(column));
  }
}

package dev.tufa.planner.engine;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.Optional;

/**
 * What Tufa knows of a table or view that it made.
 *
 * @param sql a view's query; empty for a table
 * @param schema where the query's unqualified tables are, if not in the view's own schema
 */
public record Definition(Table.Kind kind, String sql, Optional<String> schema) {
  /** The version of every stored form of this. */
  public static final int FORMAT = 1;

  /** Refuses what a later Tufa saved. */
  public static void checkFormat(String format, Object place) {
    if (!format.equals(Integer.toString(FORMAT))) {
      throw new TufaException(
          ErrorCode.BAD_SOURCE,
          "%s was saved in format %s, and this Tufa reads only format %s. Upgrade Tufa."
              .formatted(place, format, FORMAT));
    }
  }
}

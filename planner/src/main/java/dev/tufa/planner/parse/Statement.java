package dev.tufa.planner.parse;

import org.apache.calcite.sql.SqlNode;

/** A parsed statement. */
public sealed interface Statement {
  /** A query, with the number of its {@code ?} parameters. */
  record Query(SqlText text, SqlNode tree, int parameterCount) implements Statement {}

  /** {@code SET name = value}. */
  record Assignment(String name, String value) implements Statement {}
}

package dev.tufa.agent.tool;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;

/** Says, by parsing it, what a model's SQL would do. */
final class Sql {
  private Sql() {}

  /** Whether this one statement writes. SET is refused, since it would outlast the call. */
  static boolean writes(String sql) {
    Statement statement = Parser.parse(sql);
    if (statement instanceof Statement.Assignment || statement instanceof Statement.Reset) {
      throw Arguments.mistake(
          "A tool does not run SET or RESET. Give the setting as a hint, as in SELECT /*+ mode(exact) */ ...");
    }
    return statement.writes();
  }

  static void checkReadsOnly(String sql) {
    if (writes(sql)) {
      throw new TufaException(
          ErrorCode.READ_ONLY,
          "This statement makes a change, so it was not run. Only the tool change runs one, if it is offered.");
    }
  }
}

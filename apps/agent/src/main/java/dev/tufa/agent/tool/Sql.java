package dev.tufa.agent.tool;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.parse.Statement;

/** Says what a model's parsed SQL would do. */
final class Sql {
  private Sql() {}

  /** Whether this one statement writes. SET is refused, since it would outlast the call. */
  static boolean writes(Statement statement) {
    if (statement instanceof Statement.Assignment || statement instanceof Statement.Reset) {
      throw Arguments.mistake(
          "A tool does not run SET or RESET. Give the setting as a hint, as in SELECT /*+ mode(exact) */ ...");
    }
    return statement.writes();
  }

  static void checkReadsOnly(Statement statement) {
    if (writes(statement)) {
      throw new TufaException(
          ErrorCode.READ_ONLY,
          "This statement makes a change, so it was not run. Only the tool change runs one, if it is offered.");
    }
  }
}

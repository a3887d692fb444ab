package dev.tufa.planner.command;

import dev.tufa.planner.engine.Column;
import java.util.List;
import java.util.Optional;

/** A statement such as CREATE TABLE. */
public interface Command {
  /**
   * Those of its result; none if it has no result. A first one called "rows" is its update count.
   */
  List<Column> columns();

  /** Does the work, and gives the result's rows, each value as a text. */
  List<List<Optional<String>>> run(Desk desk);
}

package dev.tufa.planner.engine;

import java.util.Optional;

/**
 * A schema that takes writes. Each change is atomic, and touches only what Tufa made: a name that
 * something else has is refused.
 */
public interface Shelf {
  /** Refuses a name that could not be saved, before anything is paid for. */
  void check(String name);

  /** Empty unless Tufa made something of exactly this name. */
  Optional<Definition> definition(String name);

  /** What was saved with a materialized view's rows, unless that has been lost. */
  Optional<byte[]> pins(String name);

  void saveView(String name, Definition definition);

  /** Saves a table or a materialized view, and returns how many rows it has. */
  long saveRows(String name, Definition definition, byte[] pins, Output rows);

  void drop(String name);
}

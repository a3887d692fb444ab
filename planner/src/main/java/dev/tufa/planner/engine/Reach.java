package dev.tufa.planner.engine;

import java.util.Optional;

/**
 * Which databases to contact for their tables. One that is down must not hold up a statement that
 * does not name it.
 *
 * @param schema the one that is wanted; empty for all that can be reached
 */
public record Reach(Optional<String> schema) {
  /** Every database, leaving out those that fail. */
  public static final Reach ALL = new Reach(Optional.empty());

  public static final Reach NONE = of("");

  /** The database that has this schema, if any does. Its failure is the caller's. */
  public static Reach of(String schema) {
    return new Reach(Optional.of(schema));
  }

  /** A database's schemas are its own name, and that name with a dot and another. */
  public boolean includes(String database) {
    String start = database + ".";
    return schema
        .map(name -> (name + ".").regionMatches(true, 0, start, 0, start.length()))
        .orElse(true);
  }
}

package dev.tufa.planner.engine;

import java.util.Optional;

/**
 * What tells a table from all others, in any process and whatever a connection calls it.
 *
 * @param place where it lies, such as a file's path. It is stored, so it must hold no password.
 * @param state changes whenever the rows do; empty if the source cannot tell
 */
public record TableIdentity(String place, Optional<String> state) {
  /** That of a table whose rows may change at any time. */
  public static TableIdentity at(String place) {
    return new TableIdentity(place, Optional.empty());
  }
}

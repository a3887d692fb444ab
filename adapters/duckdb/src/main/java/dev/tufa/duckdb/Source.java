package dev.tufa.duckdb;

import dev.tufa.core.Addresses;
import org.jspecify.annotations.Nullable;

/**
 * A file, a folder or a database. With a name, a file is a table of that name, and the others are
 * schemas.
 */
public record Source(@Nullable String name, String place) {
  @Override
  public String toString() {
    return (name == null ? "" : name + "=") + Addresses.hidden(place);
  }
}

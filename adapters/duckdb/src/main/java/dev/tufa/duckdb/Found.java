package dev.tufa.duckdb;

import dev.tufa.planner.engine.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.function.Supplier;

/**
 * A table in a {@link Spot}.
 *
 * @param state changes when its files do; until then the table is opened only once. Its text must
 *     be the same in every process.
 */
public record Found(String schema, String name, Path path, Object state, Supplier<Table> table) {
  /** The state of a table whose files are too many to look at for each statement. */
  public static final Object UNKNOWN_STATE = "unknown";

  /** What tells one state of a file from the next. */
  public static Object stateOf(Path file) {
    try {
      BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
      return List.of(facts.size(), facts.lastModifiedTime(), String.valueOf(facts.fileKey()));
    } catch (IOException gone) {
      return List.of();
    }
  }

  List<Object> identity() {
    return List.of(schema, name, path, state);
  }
}

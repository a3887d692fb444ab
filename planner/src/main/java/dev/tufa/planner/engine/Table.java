package dev.tufa.planner.engine;

import java.util.List;
import java.util.Optional;

/** A table that queries can name. */
public interface Table {
  /** The schema of the tables that need no qualifier. */
  String DEFAULT_SCHEMA = "main";

  /** The schema of Tufa's own tables. */
  String SYSTEM_SCHEMA = "tufa";

  String schema();

  String name();

  /** A database's usual schema has a second name, such as {@code shop.public}. */
  default boolean liesIn(String schema) {
    return schema().equalsIgnoreCase(schema);
  }

  /** Reads the source if need be, and throws {@link TufaException} if it cannot. */
  List<Column> columns();

  /** What stands after FROM in the engine's SQL. */
  String sql();

  default Kind kind() {
    return Kind.TABLE;
  }

  /** Empty if it lies nowhere, as Tufa's own tables do. Asking reads none of its rows. */
  default Optional<TableIdentity> identity() {
    return Optional.empty();
  }

  /**
   * Sees that {@link #sql} gives the rows that it first gave, which may take a copy and so change
   * that SQL. False if its files have changed so that this cannot be done.
   */
  default boolean restore() {
    return true;
  }

  /** Whether two scans in one statement may give other rows, unnoticed. */
  default boolean mayChange() {
    return false;
  }

  /** What the table holds, in words. */
  default Optional<String> remarks() {
    return Optional.empty();
  }

  /** What one of its columns holds, in words. */
  default Optional<String> remarks(String column) {
    return Optional.empty();
  }

  /** What sort of table it is. */
  enum Kind {
    TABLE,
    VIEW,
    MATERIALIZED_VIEW,
    /** One of Tufa's own. */
    SYSTEM
  }
}

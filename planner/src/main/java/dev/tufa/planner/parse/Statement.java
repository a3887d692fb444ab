package dev.tufa.planner.parse;

import dev.tufa.core.settings.Settings;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlNode;

/** A parsed statement. */
public sealed interface Statement {
  /** How many {@code ?} parameters it has. */
  int parameterCount();

  /** The settings that it gives for itself alone. */
  List<Assignment> hints();

  /** Whether it changes what outlasts the connection. A new kind does, unless it is listed here. */
  default boolean writes() {
    return !(this instanceof Query
        || this instanceof Explain
        || this instanceof Assignment
        || this instanceof Reset
        || (this instanceof Other other && other.first().matches("SHOW|DESC(RIBE)?")));
  }

  /** A query. */
  record Query(
      SqlText text, SqlNode tree, @Override int parameterCount, @Override List<Assignment> hints)
      implements Statement {}

  /** {@code TEACH call AS answer FROM ...}, as a query of the call and the answer. */
  record Teach(Query query) implements Statement {
    @Override
    public int parameterCount() {
      return query.parameterCount();
    }

    @Override
    public List<Assignment> hints() {
      return query.hints();
    }
  }

  /** {@code FORGET call}, as a query of the call. */
  record Forget(Query query) implements Statement {
    @Override
    public int parameterCount() {
      return query.parameterCount();
    }

    @Override
    public List<Assignment> hints() {
      return query.hints();
    }
  }

  /** {@code EXPLAIN [SAMPLE | ANALYZE] query}. */
  record Explain(Query query, Depth depth) implements Statement {
    /** How much is spent on the figures. */
    public enum Depth {
      PLAIN,
      SAMPLE,
      ANALYZE
    }

    @Override
    public int parameterCount() {
      return query.parameterCount();
    }

    @Override
    public List<Assignment> hints() {
      return query.hints();
    }
  }

  /**
   * A statement such as CREATE, which its command has yet to read. Its first word is in capitals.
   */
  record Other(
      String first, Words words, @Override int parameterCount, @Override List<Assignment> hints)
      implements Statement {}

  /** {@code SET name = value}. */
  record Assignment(String name, String value) implements Statement {
    /** The settings under some hints, as far as SQL may change them. */
    public static Settings apply(List<Assignment> hints, Settings settings) {
      Settings changed = settings;
      for (Assignment hint : hints) {
        changed = changed.withFromSql(hint.name(), hint.value());
      }
      return changed;
    }

    @Override
    public int parameterCount() {
      return 0;
    }

    @Override
    public List<Assignment> hints() {
      return List.of();
    }
  }

  /** {@code RESET name}, or without a name {@code RESET ALL}. */
  record Reset(Optional<String> name) implements Statement {
    @Override
    public int parameterCount() {
      return 0;
    }

    @Override
    public List<Assignment> hints() {
      return List.of();
    }
  }
}

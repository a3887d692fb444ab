package dev.tufa.jdbc.connection;

import dev.tufa.Progress;
import dev.tufa.planner.Description;
import dev.tufa.planner.SessionState;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Table;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * All that the JDBC classes need of Tufa, in this process or on a server. Failures are {@code
 * TufaException}s.
 */
public interface Gateway extends AutoCloseable {
  /** Checks a statement without running it, or asking any model. */
  Description describe(String sql);

  /** The tables that a query could name now. */
  List<Table> tables();

  /** The engine's functions, by name in lower case. */
  Map<String, Engine.FunctionKind> functions();

  /** What SET has changed. */
  SessionState state();

  /** False on a server that refuses statements which change things. */
  boolean writable();

  Job newJob(Consumer<Progress> progress);

  /** Whether the connection can still be used. A time of zero sets no limit. */
  default boolean answersWithin(Duration time) {
    return true;
  }

  @Override
  void close();
}

package dev.tufa;

import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.wiring.Overlay;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;

/** What the Spark adapter needs of this package. It is no part of the public interface. */
public final class Internals {
  private Internals() {}

  /** Builds on an application's cluster, whatever the setting engine says. */
  public static Tufa build(Tufa.Builder builder, Overlay overlay) throws SQLException {
    return builder.build(Optional.of(overlay));
  }

  /** Runs any statement, and shows its result unread if it has one. */
  public static Cost run(Query query, Consumer<BatchedRows> reader) throws SQLException {
    return query.run(columns -> rows -> reader.accept((BatchedRows) rows));
  }
}

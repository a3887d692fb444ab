package dev.tufa.wiring;

import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Engine;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** A cluster that runs the plans, while DuckDB still knows the sources and the types. */
public interface Overlay extends AutoCloseable {
  /** What the setting engine shows. */
  String name();

  /** The zone in which instants have their dates and hours, if it is not the system's. */
  default Optional<ZoneId> timeZone() {
    return Optional.empty();
  }

  /** An engine on the cluster. Closing it leaves the cluster and the local one open. */
  Engine over(DuckDbEngine local);

  /** Lets the cluster go. This is done once for each time that it was attached. */
  @Override
  void close();

  /** An adapter, which is found as a service so that the driver need not hold it. */
  interface Provider {
    Overlay attach(String master, Map<String, String> environment);
  }
}

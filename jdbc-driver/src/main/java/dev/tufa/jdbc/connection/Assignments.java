package dev.tufa.jdbc.connection;

import com.google.common.collect.Sets;
import dev.tufa.planner.engine.Rows;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What SET has changed on a connection, and who must be told. */
final class Assignments {
  private final Gateway gateway;

  /** What a pool set up before it lent the connection out, as by its initial SQL. */
  private volatile Map<String, String> borrowed = Map.of();

  Assignments(Gateway gateway) {
    this.gateway = gateway;
  }

  void set(String name, String value) {
    run("SET " + name + " = '" + value.replace("'", "''") + "'");
  }

  void reset(String name) {
    run("RESET " + name);
  }

  void borrow() {
    borrowed = gateway.state().assignments();
  }

  void giveBack() {
    Map<String, String> now = gateway.state().assignments();
    Sets.difference(now.keySet(), borrowed.keySet()).forEach(this::reset);
    Sets.difference(borrowed.entrySet(), now.entrySet())
        .forEach(setting -> set(setting.getKey(), setting.getValue()));
  }

  /**
   * Most pools do not say when a connection changes hands, so each statement says what it is under.
   */
  Optional<String> warning() {
    List<String> changed =
        Sets.difference(gateway.state().assignments().entrySet(), borrowed.entrySet()).stream()
            .map(setting -> setting.getKey() + " = " + setting.getValue())
            .sorted()
            .toList();
    return changed.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "SET has changed this connection's settings: %s. RESET ALL undoes that."
                .formatted(String.join(", ", changed)));
  }

  private void run(String sql) {
    gateway.newJob(progress -> {}).execute(sql, List.of(), 0).ifPresent(Rows::close);
  }
}

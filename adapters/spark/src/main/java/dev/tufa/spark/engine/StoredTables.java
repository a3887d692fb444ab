package dev.tufa.spark.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.spark.sql.SparkSql;
import dev.tufa.spark.sql.SparkTypes;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rows that a statement has stored. Each has one name in both engines, and crosses when the
 * other first reads it. Until then DuckDB has an empty table, against which it types fragments.
 */
final class StoredTables {
  private final Bridge bridge;
  private final Map<String, List<Column>> columns = new HashMap<>();
  private final Set<String> onlyLocal = new HashSet<>();
  private final Set<String> onlyOnSpark = new HashSet<>();

  private record LocalTable(@Override String name, @Override List<Column> columns)
      implements Table {
    @Override
    public String schema() {
      return DEFAULT_SCHEMA;
    }

    @Override
    public String sql() {
      return name;
    }
  }

  StoredTables(Bridge bridge) {
    this.bridge = bridge;
  }

  /** A name under which Spark is to store rows of DuckDB's types. */
  String declare(List<String> types) {
    String name =
        bridge
            .local()
            .store(
                IntStream.range(0, types.size())
                    .mapToObj(i -> "CAST(NULL AS " + types.get(i) + ") AS c" + i)
                    .collect(joining(", ", "SELECT ", " LIMIT 0")));
    onlyOnSpark.add(name);
    return described(name);
  }

  /** Takes note of rows that DuckDB has stored. */
  String addLocal(String name) {
    onlyLocal.add(name);
    return described(name);
  }

  List<Column> columns(String name) {
    return requireNonNull(columns.get(name));
  }

  /** Whether DuckDB has the rows, or they are no more than the driver may hold. */
  boolean isAtHand(String name) {
    return !onlyOnSpark.contains(name)
        || bridge.job().rows(name) <= bridge.job().tasks().mostHeld();
  }

  void sendToSpark(String name) {
    if (onlyLocal.contains(name)) {
      bridge.attach(name, bridge.lend(new LocalTable(name, columns(name))), columns(name));
      onlyLocal.remove(name);
    }
  }

  /** Lets the rows outlast the statement on the cluster; returns their location. */
  String keep(String name) {
    if (!onlyLocal.contains(name)) {
      return bridge.job().keep(name);
    }
    for (Column column : columns(name)) {
      if (SparkTypes.toSpark(column.typeName()).isEmpty()) {
        throw SparkSql.refusal("The type " + column.typeName());
      }
    }
    sendToSpark(name);
    String copy = name + "_kept";
    bridge
        .job()
        .store(
            copy,
            "SELECT * EXCEPT (c%d) FROM %s".formatted(columns(name).size(), name),
            Duration.ZERO);
    return bridge.job().keep(copy);
  }

  void bringHome(String name) {
    if (onlyOnSpark.contains(name)) {
      bridge.download(name);
      onlyOnSpark.remove(name);
    }
  }

  private String described(String name) {
    columns.put(name, bridge.local().describe("SELECT * FROM " + name));
    return name;
  }
}

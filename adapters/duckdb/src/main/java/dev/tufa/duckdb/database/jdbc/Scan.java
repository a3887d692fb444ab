package dev.tufa.duckdb.database.jdbc;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.database.Kinds;
import dev.tufa.duckdb.database.dialect.Condition;
import dev.tufa.duckdb.database.dialect.Dialect;
import dev.tufa.duckdb.database.dialect.JdbcColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams some columns of a table. Once a value does not fit its column's type, it hands over no
 * more rows, and reads on only to learn types that hold them all.
 */
final class Scan {
  private final String from;
  private final List<JdbcColumn> sources;
  private final List<Kinds> kinds;
  private final List<String> types;
  private boolean outgrewTypes;

  Scan(String from, List<JdbcColumn> sources, List<Kinds> known) {
    this.from = from;
    this.sources = sources;
    this.kinds = known.stream().map(Kinds::copy).toList();
    this.types = IntStream.range(0, sources.size()).mapToObj(this::typeNow).toList();
  }

  /** Zero seconds set no limit. */
  @SuppressWarnings("try") // The registration only has to last as long as the query.
  void run(
      Connection connection,
      Dialect dialect,
      Condition filter,
      long mostRows,
      int mostSeconds,
      Cancellation cancellation,
      Consumer<List<@Nullable Object>> rows)
      throws SQLException {
    int limit = mostRows < Integer.MAX_VALUE ? (int) mostRows : 0;
    String sql =
        "SELECT %s FROM %s%s%s"
            .formatted(
                sources.isEmpty()
                    ? "1"
                    : sources.stream().map(JdbcColumn::value).collect(joining(", ")),
                from,
                filter.sql().isEmpty() ? "" : " WHERE " + filter.sql(),
                limit > 0 && dialect.knowsLimit() ? " LIMIT " + limit : "");
    try (PreparedStatement query = connection.prepareStatement(sql);
        var unused = cancellation.onCancel(() -> cancel(query))) {
      for (int i = 0; i < filter.parameters().size(); i++) {
        query.setObject(i + 1, filter.parameters().get(i));
      }
      dialect.stream(query, limit);
      if (mostSeconds > 0) {
        query.setQueryTimeout(mostSeconds);
      }
      try (var guard = dialect.guard(connection, from, filter)) {
        ResultSet result = query.executeQuery();
        long count = 0;
        for (; result.next(); count++) {
          cancellation.check();
          List<@Nullable Object> row = row(result);
          if (!outgrewTypes) {
            rows.accept(row);
          }
        }
        cancellation.check();
        guard.ended(count, mostRows);
      }
    } catch (SQLException e) {
      cancellation.check();
      throw e;
    }
  }

  boolean outgrewTypes() {
    return outgrewTypes;
  }

  /** What it has seen, by the columns' keys. */
  Map<String, Kinds> seen() {
    return IntStream.range(0, sources.size())
        .boxed()
        .collect(Collectors.toMap(i -> sources.get(i).key(), kinds::get, (one, other) -> one));
  }

  private List<@Nullable Object> row(ResultSet result) throws SQLException {
    List<@Nullable Object> row = new ArrayList<>(sources.size());
    for (int i = 0; i < sources.size(); i++) {
      JdbcColumn source = sources.get(i);
      Object value = source.reader().read(result, i + 1);
      if (value == null || result.wasNull()) {
        row.add(null);
        continue;
      }
      if (source.sense().isPresent()
          && kinds.get(i).add(source.sense().get().apply(value), value)) {
        outgrewTypes |= !typeNow(i).equals(types.get(i));
      }
      row.add(Kinds.handedOver(value, types.get(i)));
    }
    return row;
  }

  private String typeNow(int i) {
    return kinds.get(i).typeName(sources.get(i).type());
  }

  /** A driver forgets a cancel that comes just before its query starts, so it is repeated. */
  private static void cancel(PreparedStatement query) {
    ForkJoinPool.commonPool()
        .execute(
            () -> {
              try {
                if (!query.isClosed()) {
                  query.cancel();
                  CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS)
                      .execute(() -> cancel(query));
                }
              } catch (SQLException cannotCancel) {
                // Then the next row stops it.
              }
            });
  }
}

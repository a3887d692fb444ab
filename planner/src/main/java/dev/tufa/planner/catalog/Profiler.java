package dev.tufa.planner.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.tufa.core.image.Tickets;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Rows;
import dev.tufa.planner.engine.Table;
import java.sql.JDBCType;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a table's profile from an excerpt. */
record Profiler(Queries queries) {
  private static final int MOST_ROWS = 200_000;
  private static final int MOST_CELLS = 10_000_000;
  private static final int VALUES_SHOWN = 5;
  private static final int LONGEST_VALUE = 100;

  /** The hash breaks ties and picks the samples, so that the same rows give the same profile. */
  private static final String FIGURES =
      """
      SELECT SUM(n), COUNT(*), AVG(length(shown)),
        left(CAST(MIN(v) AS VARCHAR), %2$s), left(CAST(MAX(v) AS VARCHAR), %2$s),
        max_by(left(shown, %2$s), n * 1000000007 + lot, %3$s), max_by(n, n, %3$s),
        max_by(left(shown, %2$s), lot, %3$s)
      FROM (
        SELECT v, n, CAST(v AS VARCHAR) AS shown, CAST(hash(v) %% 1000000007 AS BIGINT) AS lot
        FROM (SELECT %1$s AS v, COUNT(*) AS n FROM excerpt WHERE %1$s IS NOT NULL GROUP BY 1))
      """;

  Profile profile(Table table) {
    List<Column> columns =
        table.columns().stream().filter(column -> column.jdbcType() != JDBCType.VARBINARY).toList();
    Excerpt excerpt =
        new Excerpts(queries)
            .spread(table, columns, Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, columns.size())));
    Map<String, Profile.Values> figures = new LinkedHashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      figures.put(columns.get(i).name(), values(excerpt, excerpt.columns().get(i)));
    }
    return new Profile(
        excerpt.tableRows().orElse(null),
        excerpt.rows(),
        excerpt.basis(),
        figures,
        System.currentTimeMillis());
  }

  private Profile.Values values(Excerpt excerpt, Column column) {
    boolean nested =
        EnumSet.of(JDBCType.ARRAY, JDBCType.STRUCT, JDBCType.OTHER).contains(column.jdbcType())
            || column.typeName().equals("JSON");
    // One character more than is kept shows that a value was cut.
    String sql =
        FIGURES.formatted(
            nested ? "CAST(" + column.name() + " AS VARCHAR)" : column.name(),
            LONGEST_VALUE + 1,
            VALUES_SHOWN);

    try (Rows row = queries.workspace().query(queries.plan(sql, excerpt))) {
      if (!row.next() || !(row.get(0) instanceof Number filled)) {
        return new Profile.Values(excerpt.rows(), 0, List.of(), List.of(), List.of(), 0);
      }
      long nulls = excerpt.rows() - filled.longValue();
      long distinct = number(row.get(1)).longValue();
      List<String> samples = list(row.get(7)).map(Profiler::cut).toList();
      if (Tickets.anyIn(samples)) {
        // An image's ticket says nothing of it, and is void once this work ends.
        return new Profile.Values(nulls, distinct, List.of(), List.of(), List.of(), 0);
      }
      return new Profile.Values(
          nulls,
          distinct,
          nested ? List.of() : List.of(cut(row.get(3)), cut(row.get(4))),
          Streams.zip(
                  list(row.get(5)),
                  list(row.get(6)),
                  (value, rows) -> new Profile.Common(cut(value), number(rows).longValue()))
              .filter(common -> common.rows() > 1)
              .toList(),
          samples,
          number(row.get(2)).doubleValue());
    }
  }

  private static Number number(@Nullable Object value) {
    return (Number) requireNonNull(value);
  }

  private static Stream<?> list(@Nullable Object value) {
    return ((List<?>) requireNonNull(value)).stream();
  }

  private static String cut(@Nullable Object value) {
    String text = String.valueOf(value);
    return text.codePointCount(0, text.length()) <= LONGEST_VALUE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, LONGEST_VALUE)) + "…";
  }
}

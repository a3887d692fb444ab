package dev.tufa.jdbc.connection;

import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import java.sql.BatchUpdateException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs statements for their effect alone, singly or as a batch. */
public final class Updates {
  private Updates() {}

  /** Refuses a query before it has cost anything, since nobody would read its rows. */
  public static void requireNoQuery(@Nullable String sql) throws SQLException {
    Statement parsed = Failures.translate(() -> Parser.parse(Failures.sql(sql)));
    if (parsed instanceof Statement.Query || parsed instanceof Statement.Explain) {
      throw new SQLException(
          "A query is no update. Run it with a method that gives rows.", "07003");
    }
  }

  /** The count of a statement that has just run: the number that it gave, as TEACH does, or 0. */
  static long count(java.sql.Statement statement) throws SQLException {
    try (ResultSet rows = statement.getResultSet()) {
      return rows != null
              && !rows.isClosed()
              && rows.next()
              && rows.getObject(1) instanceof Number count
          ? count.longValue()
          : 0;
    }
  }

  /** Stops at the first failure. What ran before it stays done. */
  static long[] batch(List<Failures.Call<Long>> updates) throws SQLException {
    long[] counts = new long[updates.size()];
    for (int i = 0; i < counts.length; i++) {
      try {
        counts[i] = updates.get(i).make();
      } catch (SQLException e) {
        throw new BatchUpdateException(
            e.getMessage(), e.getSQLState(), 0, Arrays.copyOf(counts, i), e);
      }
    }
    return counts;
  }
}

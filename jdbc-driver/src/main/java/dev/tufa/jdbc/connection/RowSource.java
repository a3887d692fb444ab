package dev.tufa.jdbc.connection;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows that a result walks, whether the engine streams them or they lie in memory. */
interface RowSource {
  boolean next();

  /** A value of the current row, counting columns from 0. */
  @Nullable Object get(int column);

  void close();

  static RowSource of(List<List<@Nullable Object>> rows) {
    return new RowSource() {
      private int current = -1;

      @Override
      public boolean next() {
        current = Math.min(current + 1, rows.size());
        return current < rows.size();
      }

      @Override
      public @Nullable Object get(int column) {
        if (current < 0 || current == rows.size()) {
          throw noRow();
        }
        return rows.get(current).get(column);
      }

      @Override
      public void close() {}
    };
  }

  static TufaException noRow() {
    return new TufaException(
        ErrorCode.DATA, "There is no current row. Read values only after next() gave true.");
  }
}

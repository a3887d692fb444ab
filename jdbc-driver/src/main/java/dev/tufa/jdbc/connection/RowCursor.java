package dev.tufa.jdbc.connection;

import com.google.common.reflect.Reflection;
import java.sql.SQLException;
import java.util.AbstractList;
import java.util.Calendar;
import java.util.List;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.ArrayImpl;
import org.apache.calcite.avatica.util.Cursor;
import org.jspecify.annotations.Nullable;

/** Walks rows for Avatica. */
final class RowCursor implements Cursor {
  private final RowSource rows;
  private boolean wasNull;

  RowCursor(RowSource rows) {
    this.rows = rows;
  }

  @Override
  public List<Accessor> createAccessors(
      List<ColumnMetaData> columns, Calendar calendar, ArrayImpl.Factory arrays) {
    List<Accessor> accessors =
        columns.stream().<Accessor>map(column -> new ColumnAccessor(this, column)).toList();
    // Avatica would refuse a number that is out of range without an SQLState.
    return new AbstractList<>() {
      @Override
      public Accessor get(int index) {
        return index >= 0 && index < size()
            ? accessors.get(index)
            : Reflection.newProxy(
                Accessor.class,
                (proxy, getter, arguments) -> {
                  throw Failures.noSuch("column", index + 1, size());
                });
      }

      @Override
      public int size() {
        return accessors.size();
      }
    };
  }

  @Override
  public boolean next() throws SQLException {
    return Failures.translate(rows::next);
  }

  @Nullable Object get(int column) throws SQLException {
    try {
      Object value = rows.get(column);
      wasNull = value == null;
      return value;
    } catch (RuntimeException e) {
      throw Failures.toSql(e);
    }
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  @Override
  public void close() {
    rows.close();
  }
}

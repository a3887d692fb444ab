package dev.tufa.jdbc.connection;

import dev.tufa.core.meter.Figures;
import dev.tufa.jdbc.catalog.Listing;
import dev.tufa.planner.engine.Column;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** A list as JDBC's array. It lies in memory, and outlives its result. */
final class ArrayValue implements Array {
  private final Column element;
  private final Object[] items;
  private final List<?> values;

  /** The items are the values in the classes that {@code getObject} gives. */
  ArrayValue(Column element, Object[] items, List<?> values) {
    this.element = element;
    this.items = items;
    this.values = values;
  }

  /** Exact, where a {@code Timestamp} among the items could have shifted. */
  List<?> values() {
    return values;
  }

  @Override
  public String getBaseTypeName() {
    return element.typeName();
  }

  @Override
  public int getBaseType() {
    return element.jdbcType().getVendorTypeNumber();
  }

  @Override
  public Object getArray() {
    return items.clone();
  }

  @Override
  public Object getArray(Map<String, Class<?>> classes) {
    return getArray();
  }

  @Override
  public Object getArray(long first, int count) throws SQLException {
    int end = end(first, count);
    return Arrays.copyOfRange(items, (int) first - 1, end);
  }

  @Override
  public Object getArray(long first, int count, Map<String, Class<?>> classes) throws SQLException {
    return getArray(first, count);
  }

  @Override
  public ResultSet getResultSet() throws SQLException {
    return getResultSet(1, items.length);
  }

  @Override
  public ResultSet getResultSet(Map<String, Class<?>> classes) throws SQLException {
    return getResultSet();
  }

  @Override
  public ResultSet getResultSet(long first, int count) throws SQLException {
    var listing = new Listing(List.of(Column.of("INDEX", "INTEGER"), element.named("VALUE")));
    int end = end(first, count);
    for (int i = (int) first; i <= end; i++) {
      listing.row().with("INDEX", i).with("VALUE", values.get(i - 1));
    }
    return StreamedResultSet.of(listing);
  }

  @Override
  public ResultSet getResultSet(long first, int count, Map<String, Class<?>> classes)
      throws SQLException {
    return getResultSet(first, count);
  }

  private int end(long first, int count) throws SQLException {
    if (first < 1 || first > items.length + 1L || count < 0) {
      throw Failures.misuse(
          "The array has %s, counted from 1.".formatted(Figures.count(items.length, "element")));
    }
    return (int) Math.min(items.length, first - 1 + count);
  }

  @Override
  public void free() {}

  @Override
  public String toString() {
    return Spelling.of(values);
  }
}

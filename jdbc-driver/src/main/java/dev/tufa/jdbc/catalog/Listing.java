package dev.tufa.jdbc.catalog;

import dev.tufa.planner.engine.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A few rows in memory, filled in by the names of their columns. A cell that is left is NULL. */
public final class Listing {
  private final List<Column> columns;
  private final List<String> names;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  public Listing(List<Column> columns) {
    this.columns = columns;
    this.names = columns.stream().map(Column::name).toList();
  }

  /** Starts another row. */
  public Listing row() {
    rows.add(Arrays.asList(new Object[columns.size()]));
    return this;
  }

  public Listing with(String column, @Nullable Object value) {
    rows.get(rows.size() - 1).set(names.indexOf(column), value);
    return this;
  }

  public List<Column> columns() {
    return columns;
  }

  public List<List<@Nullable Object>> rows() {
    return rows;
  }
}

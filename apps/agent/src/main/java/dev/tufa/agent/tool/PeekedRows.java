package dev.tufa.agent.tool;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A result whose first rows have been looked at, and which can still be read from its start. */
final class PeekedRows implements Rows {
  private final Rows rows;
  private final List<List<@Nullable Object>> first = new ArrayList<>();
  private final boolean ended;
  private long position = -1;

  PeekedRows(Rows rows, int most) {
    this.rows = rows;
    while (first.size() < most && rows.next()) {
      List<@Nullable Object> row = new ArrayList<>();
      for (int i = 0; i < rows.columns().size(); i++) {
        row.add(rows.get(i));
      }
      first.add(row);
    }
    this.ended = first.size() < most;
  }

  List<List<@Nullable Object>> first() {
    return first;
  }

  @Override
  public List<Column> columns() {
    return rows.columns();
  }

  @Override
  public boolean next() {
    return ++position < first.size() || (!ended && rows.next());
  }

  @Override
  public @Nullable Object get(int column) {
    return position < first.size() ? first.get((int) position).get(column) : rows.get(column);
  }

  @Override
  public void close() {
    rows.close();
  }
}

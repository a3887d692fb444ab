package dev.tufa.planner.system;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One of Tufa's own tables, with the words that tools show beside it. */
record OwnTable(Table rows, String remark, Map<String, String> columnRemarks) implements Table {
  @Override
  public String schema() {
    return rows.schema();
  }

  @Override
  public String name() {
    return rows.name();
  }

  @Override
  public List<Column> columns() {
    return rows.columns();
  }

  @Override
  public String sql() {
    return rows.sql();
  }

  @Override
  public Kind kind() {
    return Kind.SYSTEM;
  }

  @Override
  public Optional<String> remarks() {
    return Optional.of(remark);
  }

  @Override
  public Optional<String> remarks(String column) {
    return Optional.ofNullable(columnRemarks.get(column));
  }
}

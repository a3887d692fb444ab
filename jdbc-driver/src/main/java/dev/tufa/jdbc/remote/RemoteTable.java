package dev.tufa.jdbc.remote;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A server's table, whose columns are fetched when first needed. */
record RemoteTable(Reply.Listed listed, Supplier<Reply.Columns> details) implements Table {
  @Override
  public String schema() {
    return listed.schema();
  }

  @Override
  public String name() {
    return listed.name();
  }

  @Override
  public Kind kind() {
    return listed.kind();
  }

  @Override
  public List<Column> columns() {
    return details.get().columns();
  }

  @Override
  public Optional<String> remarks() {
    return Optional.ofNullable(listed.remarks());
  }

  @Override
  public Optional<String> remarks(String column) {
    return Optional.ofNullable(details.get().remarks().get(column));
  }

  @Override
  public String sql() {
    throw new IllegalStateException("Only the server's engine reads its tables");
  }
}

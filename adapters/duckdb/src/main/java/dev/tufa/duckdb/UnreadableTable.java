package dev.tufa.duckdb;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import java.util.List;

/** A table that is listed, so that a query of it can be told what is wrong. */
record UnreadableTable(@Override String schema, @Override String name, String why)
    implements Table {
  @Override
  public List<Column> columns() {
    throw new TufaException(ErrorCode.BAD_SOURCE, why);
  }

  @Override
  public String sql() {
    throw new TufaException(ErrorCode.BAD_SOURCE, why);
  }
}

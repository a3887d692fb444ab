package dev.tufa.planner.catalog;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Optional;

/**
 * Some rows of a table, held in a workspace. Queries call it {@code excerpt}, and its columns c0,
 * c1 and so on.
 *
 * @param tableRows how many rows the whole table has, if that was found
 */
public record Excerpt(
    @Override String sql,
    @Override List<Column> columns,
    long rows,
    Profile.Basis basis,
    Optional<Long> tableRows)
    implements Table {
  @Override
  public String schema() {
    return DEFAULT_SCHEMA;
  }

  @Override
  public String name() {
    return "excerpt";
  }
}

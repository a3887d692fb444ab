package dev.tufa.duckdb.documents;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Figures;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the rows whose content is missing, for a statement that reads it and not the errors. */
public final class Gaps implements ForeignTable, ForwardingTable {
  private final FolderTable table;
  private long count;

  public Gaps(FolderTable table) {
    this.table = table;
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    int error = columns().size() - 1;
    if (demand.columns().get(error) || !demand.columns().get(error - 1)) {
      table.read(demand, cancellation, rows);
      return;
    }
    int width = demand.columns().cardinality();
    table.read(
        new Demand(demand.columns().set(error), demand.alternatives(), demand.rows()),
        cancellation,
        row -> {
          count += row.get(width) == null ? 0 : 1;
          rows.accept(row.subList(0, width));
        });
  }

  /** About the rows that have been read. */
  public Optional<String> warning() {
    return count == 0
        ? Optional.empty()
        : Optional.of(
            "In %s, %s could not be read in full, and no condition finds what is missing. Its column error says which, and why."
                .formatted(name(), Figures.count(count, "row")));
  }
}

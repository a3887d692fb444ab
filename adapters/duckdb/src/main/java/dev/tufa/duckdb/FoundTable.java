package dev.tufa.duckdb;

import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.engine.TableIdentity;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A finder's table, which is known by its path and by the state of its files. */
class FoundTable implements ForwardingTable {
  private final Table table;
  private final TableIdentity identity;

  private FoundTable(Table table, TableIdentity identity) {
    this.table = table;
    this.identity = identity;
  }

  static Table open(Found found) {
    Table table = found.table().get();
    // A file that holds one table is that table under any name.
    String part = table instanceof FileTable file ? file.part() : "#" + found.name();
    var identity =
        new TableIdentity(
            found.path() + part,
            Optional.of(found.state())
                .filter(state -> !state.equals(Found.UNKNOWN_STATE))
                .map(state -> Fingerprint.of(state.toString()).toString()));
    return table instanceof ForeignTable foreign
        ? new Foreign(foreign, identity)
        : new FoundTable(table, identity);
  }

  @Override
  public Table table() {
    return table;
  }

  @Override
  public Optional<TableIdentity> identity() {
    return Optional.of(identity);
  }

  private static final class Foreign extends FoundTable implements ForeignTable {
    private final ForeignTable source;

    Foreign(ForeignTable source, TableIdentity identity) {
      super(source, identity);
      this.source = source;
    }

    @Override
    public ForeignTable through(ImageLoan loan) {
      return source.through(loan);
    }

    @Override
    public void read(
        Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
      source.read(demand, cancellation, rows);
    }
  }
}

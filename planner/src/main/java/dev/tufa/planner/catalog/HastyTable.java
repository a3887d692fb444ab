package dev.tufa.planner.catalog;

import com.google.common.base.Stopwatch;
import dev.tufa.core.Cancellation;
import dev.tufa.core.TufaException;
import dev.tufa.core.image.ImageLoan;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table outside the engine, of which reading stops once it has taken too long or too much. */
final class HastyTable implements ForwardingTable, ForeignTable {
  private static final long MOST_CHARACTERS = 100_000_000;

  private ForeignTable table;
  private long characters;
  private boolean stoppedEarly;

  HastyTable(ForeignTable table) {
    this.table = table;
  }

  @Override
  public Table table() {
    return table;
  }

  /** It is read once, so it can stay the object that knows how the reading ended. */
  @Override
  public ForeignTable through(ImageLoan loan) {
    table = table.through(loan);
    return this;
  }

  boolean stoppedEarly() {
    return stoppedEarly;
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    Stopwatch watch = Stopwatch.createStarted();
    try {
      table.read(
          demand,
          cancellation,
          row -> {
            rows.accept(row);
            row.forEach(value -> characters += value instanceof String text ? text.length() : 0);
            if (characters > MOST_CHARACTERS || watch.elapsed().compareTo(Excerpts.PATIENCE) > 0) {
              stoppedEarly = true;
              throw Cancellation.exception();
            }
          });
    } catch (TufaException e) {
      if (!stoppedEarly) {
        throw e;
      }
    }
  }
}

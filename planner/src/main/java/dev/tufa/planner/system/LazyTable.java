package dev.tufa.planner.system;

import dev.tufa.core.Cancellation;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.ForeignTable;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of Tufa's own tables, of which only the rows and columns that a query needs are worked out.
 */
final class LazyTable<T> implements ForwardingTable, ForeignTable {
  private final Table heading;
  private final Layout<T> layout;
  private final BiFunction<Wanted, Cancellation, Stream<T>> things;

  /** The heading has the table's names and remarks, and no rows. */
  LazyTable(Table heading, Layout<T> layout, BiFunction<Wanted, Cancellation, Stream<T>> things) {
    this.heading = heading;
    this.layout = layout;
    this.things = things;
  }

  @Override
  public Table table() {
    return heading;
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    things
        .apply(new Wanted(demand, columns()), cancellation)
        .limit(demand.rows())
        .forEach(thing -> rows.accept(layout.values(thing, demand.columns())));
  }
}

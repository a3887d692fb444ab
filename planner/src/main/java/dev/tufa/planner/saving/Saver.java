package dev.tufa.planner.saving;

import com.google.common.collect.ImmutableList;
import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.PlannedQuery;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Output;
import dev.tufa.planner.parse.Statement;
import java.util.List;
import java.util.Optional;

/** Runs a query, and saves its rows. */
final class Saver {
  static final ImmutableList<Column> RESULT =
      ImmutableList.of(Column.of("rows", "BIGINT"), Column.of("saved", "VARCHAR"));

  private Saver() {}

  static List<List<Optional<String>>> save(
      Desk desk, Statement.Query query, Slot slot, Definition definition, Pins pins) {
    Output rows = run(desk, query, pins);
    desk.catalog().profiles().expire();
    return result(
        slot.shelf().saveRows(slot.name(), definition, pins.toBytes(), rows),
        slot.schema() + "." + slot.name());
  }

  static Output run(Desk desk, Statement.Query query, Pins pins) {
    PlannedQuery planned = desk.plan(query, 0);
    // Describing comes first, so that whatever the engine rejects is rejected before it costs.
    List<Column> columns = planned.columns(desk.workspace());
    return desk.workspace().output(desk.answer(planned.plan(), pins), columns);
  }

  static List<List<Optional<String>>> result(long rows, String place) {
    return List.of(List.of(Optional.of(Long.toString(rows)), Optional.of(place)));
  }
}

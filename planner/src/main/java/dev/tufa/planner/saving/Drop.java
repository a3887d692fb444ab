package dev.tufa.planner.saving;

import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.List;
import java.util.Optional;

/** {@code DROP TABLE}, {@code VIEW} or {@code MATERIALIZED VIEW}. */
public record Drop(Table.Kind kind, Words.Name name, boolean mayBeMissing) implements Command {
  private static final String USAGE =
      "DROP TABLE, VIEW or MATERIALIZED VIEW, then [IF EXISTS] name";

  public static Command read(Words words) {
    Table.Kind kind = Slot.readKind(words, USAGE);
    boolean mayBeMissing = words.accept("IF", "EXISTS");
    Words.Name name = words.table(USAGE);
    words.expectEnd(USAGE);
    return new Drop(kind, name, mayBeMissing);
  }

  @Override
  public List<Column> columns() {
    return List.of();
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Slot slot = Slot.of(name, desk.engine());
    if (slot.table().isPresent() || !mayBeMissing) {
      slot.require(kind);
      slot.shelf().drop(slot.name());
      slot.table().ifPresent(desk.catalog()::forget);
    }
    return List.of();
  }
}

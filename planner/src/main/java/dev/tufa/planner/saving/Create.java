package dev.tufa.planner.saving;

import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Parser;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import dev.tufa.planner.validate.View;
import java.util.List;
import java.util.Optional;

/** {@code CREATE TABLE}, {@code VIEW} or {@code MATERIALIZED VIEW}. */
public record Create(
    Table.Kind kind, Words.Name name, Existing existing, String sql, Statement.Query query)
    implements Command {
  private static final String USAGE =
      "CREATE [OR REPLACE] TABLE, VIEW or MATERIALIZED VIEW, then name AS SELECT ..";

  /** What becomes of something that has the name already. */
  enum Existing {
    REFUSED,
    REPLACED,
    KEPT
  }

  public static Command read(Words words) {
    Existing existing = words.accept("OR", "REPLACE") ? Existing.REPLACED : Existing.REFUSED;
    Table.Kind kind = Slot.readKind(words, USAGE);
    if (existing == Existing.REFUSED && words.accept("IF", "NOT", "EXISTS")) {
      existing = Existing.KEPT;
    }
    Words.Name name = words.table(USAGE);
    words.expect("AS", USAGE);
    var create = new Create(kind, name, existing, words.rest(), words.query(USAGE));
    if (kind != Table.Kind.TABLE && create.query.parameterCount() > 0) {
      throw Slot.invalid(
          "A view keeps its query as text, so that cannot have a ? parameter. Write the value in.");
    } else if (kind == Table.Kind.VIEW && !Parser.parse(create.sql).hints().isEmpty()) {
      throw Slot.invalid(
          "A hint holds for a whole statement, so a view cannot have one. Put it in the query that reads the view.");
    }
    return create;
  }

  @Override
  public List<Column> columns() {
    return kind == Table.Kind.VIEW ? List.of() : Saver.RESULT;
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Engine engine = desk.engine();
    Slot slot = Slot.of(name, engine);
    slot.shelf().check(slot.name());
    if (slot.table().isPresent()) {
      if (existing == Existing.KEPT) {
        return List.of();
      }
      slot.require(kind);
      if (existing == Existing.REFUSED) {
        throw Slot.invalid(
            "'%s' exists already. Write CREATE OR REPLACE, or choose another name."
                .formatted(slot.name()));
      }
    }
    Optional<String> schema =
        Optional.of(engine.currentSchema())
            .filter(current -> !current.equalsIgnoreCase(slot.schema()));
    var definition = new Definition(kind, kind == Table.Kind.TABLE ? "" : sql, schema);
    if (kind != Table.Kind.VIEW) {
      return Saver.save(
          desk, query, slot, definition, kind == Table.Kind.TABLE ? Pins.NONE : Pins.empty());
    }
    // As if it were saved, so that a view which reads itself is found out before it replaces a good
    // one.
    new View(new SavedView(slot.schema(), slot.name(), "", () -> definition), engine).columns();
    slot.shelf().saveView(slot.name(), definition);
    return List.of();
  }
}

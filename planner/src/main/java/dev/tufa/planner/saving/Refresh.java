package dev.tufa.planner.saving;

import dev.tufa.core.settings.Settings;
import dev.tufa.operators.pins.Pins;
import dev.tufa.planner.command.Command;
import dev.tufa.planner.command.Desk;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Statement;
import dev.tufa.planner.parse.Words;
import dev.tufa.planner.validate.View;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code REFRESH MATERIALIZED VIEW}: its query again, where known texts keep their answers. */
public record Refresh(Words.Name name, List<Statement.Assignment> hints) implements Command {
  private static final String USAGE = "REFRESH MATERIALIZED VIEW name";

  public static Command read(Words words, List<Statement.Assignment> hints) {
    var unused = words.accept("MATERIALIZED", "VIEW");
    Words.Name name = words.table(USAGE);
    words.expectEnd(USAGE);
    return new Refresh(name, hints);
  }

  @Override
  public List<Column> columns() {
    return Saver.RESULT;
  }

  @Override
  public List<List<Optional<String>>> run(Desk desk) {
    Slot slot = Slot.of(name, desk.engine());
    Definition definition = slot.require(Table.Kind.MATERIALIZED_VIEW);
    Statement.Query query = View.parse(definition);
    Optional<Pins> pins = slot.shelf().pins(slot.name()).flatMap(Pins::fromBytes);
    if (pins.isEmpty()) {
      desk.meter()
          .warn(
              "The answers that were saved with '%s' are missing or damaged, so its texts were decided anew."
                  .formatted(slot.name()));
    }
    // Whoever can write to the source must not decide what a refresh may spend.
    List<Statement.Assignment> given =
        Stream.of(
                query.hints().stream()
                    .filter(hint -> !hint.name().equalsIgnoreCase(Settings.BUDGET.name())),
                hints.stream(),
                Stream.of(
                    new Statement.Assignment(
                        Settings.SCHEMA.name(), definition.schema().orElse(slot.schema()))))
            .flatMap(each -> each)
            .toList();
    return Saver.save(desk.with(given), query, slot, definition, pins.orElseGet(Pins::empty));
  }
}

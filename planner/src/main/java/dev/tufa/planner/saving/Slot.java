package dev.tufa.planner.saving;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.command.Lookup;
import dev.tufa.planner.engine.Definition;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A name in a schema that takes writes, and the table that has it now. */
record Slot(String schema, String name, Shelf shelf, Optional<Table> table) {
  static Slot of(Words.Name typed, Engine engine) {

    String given = typed.schema().orElse(engine.currentSchema());
    List<Table> tables = Lookup.tablesIn(given, engine);
    String schema = tables.stream().map(Table::schema).findFirst().orElse(given);
    Optional<Table> table =
        tables.stream().filter(each -> each.name().equalsIgnoreCase(typed.table())).findFirst();
    return new Slot(
        schema, table.map(Table::name).orElse(typed.table()), engine.shelf(schema), table);
  }

  static Table.Kind readKind(Words words, String usage) {
    if (words.accept("TABLE")) {
      return Table.Kind.TABLE;
    } else if (words.accept("MATERIALIZED", "VIEW")) {
      return Table.Kind.MATERIALIZED_VIEW;
    }
    words.expect("VIEW", usage);
    return Table.Kind.VIEW;
  }

  /** Refuses unless what has the name is of this kind, and Tufa made it. */
  Definition require(Table.Kind kind) {
    if (table.isEmpty()) {
      throw invalid(
          "There is no %s '%s' in the schema %s. Check its name."
              .formatted(words(kind).toLowerCase(Locale.ROOT), name, schema));
    }
    Definition made =
        shelf
            .definition(name)
            .orElseThrow(
                () ->
                    invalid(
                        "Tufa did not make '%s', and changes only what it made. Choose another name, or remove that table yourself."
                            .formatted(name)));
    if (made.kind() != kind) {
      throw invalid(
          "'%s' is a %s, not a %s. To be rid of it, write DROP %s."
              .formatted(
                  name,
                  words(made.kind()).toLowerCase(Locale.ROOT),
                  words(kind).toLowerCase(Locale.ROOT),
                  words(made.kind())));
    }
    return made;
  }

  static TufaException invalid(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }

  private static String words(Table.Kind kind) {
    return kind.name().replace('_', ' ');
  }
}

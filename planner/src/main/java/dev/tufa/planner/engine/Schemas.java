package dev.tufa.planner.engine;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.List;
import java.util.stream.Stream;

/** The schemas that some tables lie in. */
public final class Schemas {
  private Schemas() {}

  /** Their names in order. The default schema is there even when it is empty. */
  public static List<String> of(List<Table> tables) {
    return Stream.concat(Stream.of(Table.DEFAULT_SCHEMA), tables.stream().map(Table::schema))
        .distinct()
        .sorted()
        .toList();
  }

  /** A schema's own spelling of its name, which is given in any letter case. */
  public static String named(String name, List<Table> tables, List<String> databases) {
    List<String> names = Stream.concat(of(tables).stream(), databases.stream()).distinct().toList();
    return names.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .or(
            () ->
                tables.stream().filter(table -> table.liesIn(name)).map(Table::schema).findFirst())
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.BAD_SETTING,
                    "There is no schema '%s'. Set schema to one of %s."
                        .formatted(name, String.join(", ", names))));
  }
}

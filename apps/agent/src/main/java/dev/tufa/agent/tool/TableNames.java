package dev.tufa.agent.tool;

import com.google.common.collect.Lists;
import dev.tufa.core.Names;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The tables of a session at one moment, and their names in SQL. */
final class TableNames {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

  private final List<Table> tables;
  private final String current;

  TableNames(Session session) {
    this.tables = session.tables();
    this.current = session.state().schema();
  }

  /** All but Tufa's own. */
  List<Table> sources() {
    return tables.stream().filter(table -> table.kind() != Table.Kind.SYSTEM).toList();
  }

  String sql(String schema, String name) {
    return (schema.equalsIgnoreCase(current) ? "" : quoted(schema) + ".") + quoted(name);
  }

  /** The name may lack its quotes, and its schema too if only one table has it. */
  Table find(String given) {
    String bare = given.replace("\"", "");
    List<Table> found = those(table -> sql(table.schema(), table.name()).equals(given));
    if (found.isEmpty()) {
      found =
          those(
              table ->
                  bare.equalsIgnoreCase(table.schema() + "." + table.name())
                      || (table.liesIn(current) && bare.equalsIgnoreCase(table.name())));
    }
    if (found.isEmpty()) {
      found = those(table -> bare.equalsIgnoreCase(table.name()));
    }
    if (found.size() > 1) {
      throw Arguments.mistake(
          "Several tables have that name. Give one of %s.".formatted(Names.list(names(found))));
    } else if (found.isEmpty()) {
      throw Arguments.mistake(
          "There is no table '%s'. %sCall catalog with no arguments to list them."
              .formatted(
                  Json.cut(given, 200), Names.didYouMean(Json.cut(given, 200), names(tables))));
    }
    return found.get(0);
  }

  private List<Table> those(Predicate<Table> wanted) {
    return tables.stream().filter(wanted).toList();
  }

  private List<String> names(List<Table> some) {
    return Lists.transform(some, table -> sql(table.schema(), table.name()));
  }

  private static String quoted(String name) {
    return PLAIN.matcher(name).matches() ? name : Names.quoted(name);
  }
}

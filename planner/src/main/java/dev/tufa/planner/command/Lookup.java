package dev.tufa.planner.command;

import com.google.common.collect.Lists;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Reach;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.parse.Words;
import java.util.List;

/** Finds the table or the column that a statement names, in any letter case. */
public final class Lookup {
  private Lookup() {}

  public static List<Table> tablesIn(String schema, Engine engine) {
    return engine.tables(Reach.of(schema)).stream().filter(table -> table.liesIn(schema)).toList();
  }

  public static Table table(Words.Name name, Engine engine) {
    String schema = name.schema().orElse(engine.currentSchema());
    List<Table> inSchema = tablesIn(schema, engine);
    return inSchema.stream()
        .filter(table -> table.name().equalsIgnoreCase(name.table()))
        .findFirst()
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.INVALID_QUERY,
                    "There is no table '%s' in the schema %s. %sSHOW TABLES lists them."
                        .formatted(
                            name.table(),
                            schema,
                            Names.didYouMean(
                                name.table(), Lists.transform(inSchema, Table::name)))));
  }

  /** The column's own spelling. */
  public static String column(String name, Table table) {
    List<String> names = Lists.transform(table.columns(), Column::name);
    return names.stream()
        .filter(name::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new TufaException(
                    ErrorCode.INVALID_QUERY,
                    "The table '%s' has no column '%s'. %sIts columns are %s."
                        .formatted(
                            table.name(), name, Names.didYouMean(name, names), Names.list(names))));
  }
}

package dev.tufa.planner.system;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import dev.tufa.planner.engine.Restriction;
import dev.tufa.planner.engine.Table;
import java.util.List;
import java.util.Map;

/** What a query's conditions on one of Tufa's own tables say of the tables that it is about. */
record Wanted(Demand demand, List<Column> columns) {
  /** Those of the sources' tables that pass the conditions on two columns. */
  List<Table> among(List<Table> tables, String schemaColumn, String nameColumn) {
    return tables.stream()
        .filter(table -> table.kind() != Table.Kind.SYSTEM)
        .filter(table -> admits(Map.of(schemaColumn, table.schema(), nameColumn, table.name())))
        .toList();
  }

  /** Whether the query asks for one table by its name. */
  boolean namesOne(String nameColumn) {
    return demand.alternatives().size() == 1
        && demand.alternatives().iterator().next().stream()
            .anyMatch(test -> nameOf(test).equals(nameColumn) && test.values().size() == 1);
  }

  private boolean admits(Map<String, String> texts) {
    return demand.alternatives().stream()
        .anyMatch(
            tests ->
                tests.stream()
                    .allMatch(
                        test ->
                            !texts.containsKey(nameOf(test))
                                || test.values().contains(texts.get(nameOf(test)))));
  }

  private String nameOf(Restriction test) {
    return columns.get(test.column()).name();
  }
}

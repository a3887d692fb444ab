package dev.tufa.spark.engine;

import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.StoredRows;
import dev.tufa.planner.engine.Table;
import dev.tufa.planner.fetch.Demands;
import dev.tufa.planner.semantic.Expressions;
import java.util.Set;
import org.apache.calcite.rel.RelNode;

/** What a workspace is for, which says what DuckDB runs alone. */
enum Purpose {
  /** Spark runs all that reads the user's data. */
  STATEMENT,
  /** Spark only takes the excerpts of its own tables. */
  CATALOG;

  /** Whether DuckDB runs a fragment whose rows leave the engine. */
  boolean readsLocally(RelNode fragment) {
    Set<Table> tables = Demands.ofAllTables(fragment).keySet();
    if (this == CATALOG) {
      return tables.stream()
          .noneMatch(table -> ForwardingTable.innermost(table) instanceof SessionTable);
    }
    return Expressions.nodes(fragment).noneMatch(StoredRows.class::isInstance)
        && tables.stream()
            .allMatch(table -> table.kind() == Table.Kind.SYSTEM || table instanceof GivenTable);
  }

  /** The engines' hashes differ, so all the rows that stages join must come from one. */
  boolean storesLocally(RelNode fragment) {
    return this == CATALOG && readsLocally(fragment);
  }
}

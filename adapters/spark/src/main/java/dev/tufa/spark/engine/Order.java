package dev.tufa.spark.engine;

import static java.util.Comparator.naturalOrder;

import dev.tufa.planner.engine.Table;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;

/** What a table's own order means for a fragment's rows. */
enum Order {
  LOST,
  /** It decides which rows a LIMIT takes. */
  LIMITED,
  SHOWS;

  static Order of(Table table, RelNode fragment) {
    if (fragment instanceof TableScan scan) {
      return table.equals(scan.getTable().unwrap(Table.class)) ? SHOWS : LOST;
    }
    Order below =
        fragment.getInputs().stream()
            .map(input -> of(table, input))
            .max(naturalOrder())
            .orElse(LOST);
    if (fragment instanceof Sort sort && sort.getCollation().getKeys().isEmpty()) {
      return below == LOST ? LOST : LIMITED;
    }
    return fragment instanceof Project
            || fragment instanceof Filter
            || (fragment instanceof Union union && union.all)
        ? below
        : LOST;
  }
}

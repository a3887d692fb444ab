package dev.tufa.planner.catalog;

import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import java.util.Optional;

/** A table as tools see it. A store that cannot be read does not hide it from them. */
record DescribedTable(@Override Table table, Descriptions descriptions) implements ForwardingTable {
  @Override
  public Optional<String> remarks() {
    return remarks(Descriptions.TABLE);
  }

  @Override
  public Optional<String> remarks(String column) {
    return Attempt.of(() -> descriptions.of(column).map(DescribedTable::marked))
        .value()
        .orElseGet(() -> descriptions.ofSource(column));
  }

  private static String marked(Descriptions.Entry entry) {
    return entry.text()
        + (entry.author() == Descriptions.Author.MODEL ? " (written by a model)" : "");
  }
}

package dev.tufa.duckdb.documents;

import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A row for each page of a folder's documents, and one with no page for a document that has none.
 */
record PageTable(
    @Override String schema, @Override String name, Folder folder, Extractions extractions)
    implements FolderTable {
  @Override
  public List<Column> columns() {
    return Entry.columnsAnd(
        Column.of("page", "INTEGER"), Column.of("text", "VARCHAR"), Column.of("error", "VARCHAR"));
  }

  @Override
  public String sql() {
    return ForeignRows.placeholder(this);
  }

  @Override
  public void read(
      Demand demand, Cancellation cancellation, Consumer<List<@Nullable Object>> rows) {
    extractions.read(
        folder,
        demand,
        true,
        cancellation,
        (file, content) -> {
          if (content.pages().isEmpty()) {
            rows.accept(file.row(demand, null, null, content.error()));
          }
          int number = 0;
          for (Content.Page page : content.pages()) {
            rows.accept(file.row(demand, ++number, page.text(), page.error()));
          }
        });
  }
}

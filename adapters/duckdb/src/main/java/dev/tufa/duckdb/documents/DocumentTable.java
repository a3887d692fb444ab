package dev.tufa.duckdb.documents;

import dev.tufa.core.Cancellation;
import dev.tufa.duckdb.ForeignRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Demand;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row for each document in a folder. */
record DocumentTable(
    @Override String schema, @Override String name, Folder folder, Extractions extractions)
    implements FolderTable {
  @Override
  public List<Column> columns() {
    return Entry.columnsAnd(
        Column.of("pages", "INTEGER"), Column.of("text", "VARCHAR"), Column.of("error", "VARCHAR"));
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
        Entry.needsContent(demand),
        cancellation,
        (file, content) -> {
          Integer pages = content.pages().isEmpty() ? null : content.pages().size();
          rows.accept(file.row(demand, pages, content.text(), content.error()));
        });
  }
}

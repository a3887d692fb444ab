package dev.tufa.agent.web.console;

import dev.tufa.jdbc.server.client.Pages;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a result, and how many it has.
 *
 * @param exportable whether the whole result was kept
 */
record Preview(
    List<Heading> columns, List<List<@Nullable String>> rows, long total, boolean exportable) {
  private static final int MOST_ROWS = 1_000;
  private static final long MOST_CHARACTERS = 4 << 20;

  record Heading(String name, String type) {}

  /** Called between pages. It throws to end the reading. */
  interface Pulse {
    void beat() throws IOException;
  }

  /** Reads a result to its end, and into the spool for as long as it fits. */
  static Preview read(Pages pages, Spool whole, Pulse pulse) throws IOException {
    List<List<@Nullable String>> first = new ArrayList<>();
    long characters = 0;
    long total = 0;
    for (boolean last = false; !last; pulse.beat()) {
      Pages.Page page = pages.next(Pages.MOST_ROWS);
      last = page.last();
      total += page.rows().size();
      if (!whole.isKept() && first.size() == MOST_ROWS) {
        continue;
      }
      List<List<@Nullable String>> rows = page.rows().stream().map(Cells::of).toList();
      whole.add(rows);
      for (List<@Nullable String> row : rows) {
        if (first.size() < MOST_ROWS && characters < MOST_CHARACTERS) {
          first.add(row);
          characters += row.stream().mapToLong(cell -> cell == null ? 0 : cell.length()).sum();
        }
      }
    }
    return new Preview(
        pages.columns().stream()
            .map(column -> new Heading(column.name(), column.typeName()))
            .toList(),
        first,
        total,
        whole.isKept());
  }
}

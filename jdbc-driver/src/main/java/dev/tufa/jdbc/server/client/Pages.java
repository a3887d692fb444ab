package dev.tufa.jdbc.server.client;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.core.Cancellation;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result in pages. The latest is kept, so that a resent request skips no row. */
public final class Pages {
  public static final int MOST_ROWS = 10_000;

  /** A page ends once its values have about this many characters. */
  private static final long FULL = 1 << 20;

  private static final int SMALL_VALUE = 16;

  private final Rows rows;
  private final List<Column> columns;
  private @Nullable Page latest;
  private @Nullable RuntimeException failure;

  /** Rows from the one at this offset on. Only the last page may be empty. */
  public record Page(long offset, List<List<@Nullable Object>> rows, boolean last) {}

  Pages(Rows rows) {
    this.rows = rows;
    this.columns = rows.columns();
  }

  public List<Column> columns() {
    return columns;
  }

  /** The page that was given last, or the one that follows it. */
  public synchronized Page at(long offset, int mostRows) {
    if (latest != null && latest.offset() == offset) {
      return latest;
    }
    checkArgument(offset == position(), "rows are read in order, and the next is %s", position());
    return next(mostRows);
  }

  public synchronized Page next(int mostRows) {
    if (failure != null) {
      throw failure;
    }
    try {
      latest = read(mostRows > 0 ? Math.min(mostRows, MOST_ROWS) : MOST_ROWS);
      return latest;
    } catch (RuntimeException | VirtualMachineError e) {
      // Rows were read and dropped, so going on would leave a gap.
      failure = Faults.explain(e);
      throw failure;
    }
  }

  private long position() {
    return latest == null ? 0 : latest.offset() + latest.rows().size();
  }

  private Page read(int mostRows) {
    List<List<@Nullable Object>> page = new ArrayList<>();
    boolean last = latest != null && latest.last();
    long size = 0;
    while (!last && page.size() < mostRows && size < FULL) {
      last = !rows.next();
      if (!last) {
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
          row.add(rows.get(i));
        }
        page.add(row);
        size += size(row);
      }
    }
    return new Page(position(), page, last);
  }

  private static long size(@Nullable Object value) {
    if (value instanceof Collection<?> items) {
      return items.stream().mapToLong(Pages::size).sum();
    } else if (value instanceof Map<?, ?> map) {
      return size(map.keySet()) + size(map.values());
    } else if (value instanceof byte[] bytes) {
      return bytes.length;
    }
    return value instanceof String text ? text.length() : SMALL_VALUE;
  }

  synchronized void close() {
    failure = Cancellation.exception();
    rows.close();
  }
}

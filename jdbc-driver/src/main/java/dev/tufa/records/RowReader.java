package dev.tufa.records;

import com.google.common.primitives.Primitives;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes records of a result's rows, or plain values if it has one column. */
public final class RowReader<T> {
  private final Class<T> type;
  private final int width;
  private final Function<List<@Nullable Object>, @Nullable Object> reader;

  public RowReader(Class<T> type, List<Column> columns) {
    List<String> names = columns.stream().map(Column::name).toList();
    this.type = Primitives.wrap(type);
    this.width = names.size();
    if (type.isRecord()) {
      reader = new RecordMaker(type, names, type.getSimpleName())::make;
    } else if (width == 1) {
      reader = row -> JavaValues.of(type, row.get(0), type.getSimpleName());
    } else {
      throw new TufaException(
          ErrorCode.INVALID_QUERY,
          "The result has %s columns, and %s is no record. Give a record class, or select one column."
              .formatted(width, type.getSimpleName()));
    }
  }

  /** The current row. */
  public T read(Rows rows) {
    List<@Nullable Object> row = new ArrayList<>(width);
    for (int i = 0; i < width; i++) {
      row.add(rows.get(i));
    }
    return type.cast(reader.apply(row));
  }
}

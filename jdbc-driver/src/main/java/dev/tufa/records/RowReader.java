package dev.tufa.records;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonMappingException;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes records of a result's rows, or plain values if it has one column. */
public final class RowReader<T> {
  private final Class<T> type;
  private final Map<String, Integer> places = new LinkedHashMap<>();

  public RowReader(Class<T> type, List<Column> columns) {
    this.type = type;
    List<String> names = columns.stream().map(Column::name).toList();
    if (!type.isRecord()) {
      if (names.size() != 1) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "The result has %s columns, and %s is no record. Give a record class, or select one column."
                .formatted(names.size(), type.getSimpleName()));
      }
      return;
    }
    for (RecordComponent component : type.getRecordComponents()) {
      int[] fitting =
          IntStream.range(0, names.size())
              .filter(i -> plain(names.get(i)).equals(plain(component.getName())))
              .toArray();
      if (fitting.length != 1) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "The component %s of %s needs exactly one column of its name, and the result has %s. Name one with AS."
                .formatted(component.getName(), type.getSimpleName(), Names.list(names)));
      }
      places.put(component.getName(), fitting[0]);
    }
  }

  /** The current row. */
  public T read(Rows rows) {
    Map<String, @Nullable Object> values = new HashMap<>();
    places.forEach((name, place) -> values.put(name, rows.get(place)));
    try {
      return Mapping.JSON.convertValue(type.isRecord() ? values : rows.get(0), type);
    } catch (IllegalArgumentException e) {
      throw misfit(e);
    }
  }

  private TufaException misfit(IllegalArgumentException failure) {
    String where = type.getSimpleName();
    String why = failure.getMessage();
    if (failure.getCause() instanceof JsonMappingException cause) {
      where +=
          cause.getPath().stream()
              .map(step -> "." + Objects.requireNonNullElse(step.getFieldName(), step.getIndex()))
              .collect(joining());
      why = cause.getOriginalMessage().replaceFirst("(?s) \\((set|but) .*", "");
    }
    return new TufaException(
        ErrorCode.DATA,
        "A value does not fit %s (%s). Cast it in the query, or use a class that can hold it, such as Integer where it may be NULL."
            .formatted(where, why),
        failure);
  }

  /** So that order_id fits orderId. */
  private static String plain(String name) {
    return name.replaceAll("[_ ]", "").toLowerCase(Locale.ROOT);
  }
}

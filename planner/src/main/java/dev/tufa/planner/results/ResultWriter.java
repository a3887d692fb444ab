package dev.tufa.planner.results;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.google.common.io.CountingOutputStream;
import dev.tufa.planner.engine.Column;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Writes a result's file, which docs/store.md describes: a heading, the rows, and their count. */
final class ResultWriter implements Closeable {
  static final int VERSION = 1;

  private static final Pattern NO_JSON_FORM = Pattern.compile("\\b(BLOB|JSON)[,)\\[]|\\bUNION\\(");
  private static final String INFINITY = "infinity";
  private static final long INFINITE_SECONDS = Long.MAX_VALUE / 1_000_000;

  private final CountingOutputStream file;
  private final JsonGenerator json;
  private final List<Column> columns;
  private long rows;

  ResultWriter(Path path, List<Column> columns) throws IOException {
    this.columns = columns;
    file = new CountingOutputStream(Files.newOutputStream(path));
    json =
        new JsonFactory().createGenerator(file).setRootValueSeparator(new SerializedString("\n"));
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeFieldName("names");
    // A query could not tell two columns of one name apart.
    write(SqlValidatorUtil.uniquify(columns.stream().map(Column::name).toList(), false));
    json.writeFieldName("types");
    write(columns.stream().map(Column::typeName).toList());
    json.writeEndObject();
  }

  /** Whether such values would come back as they were. */
  static boolean canHold(Column column) {
    return !NO_JSON_FORM.matcher(column.typeName()).find();
  }

  void add(List<@Nullable Object> row) throws IOException {
    json.writeStartArray();
    for (int i = 0; i < columns.size(); i++) {
      if (row.get(i) instanceof byte[] bytes) {
        json.writeBinary(bytes);
      } else {
        write(row.get(i));
      }
    }
    json.writeEndArray();
    rows++;
  }

  long bytes() {
    return file.getCount() + json.getOutputBuffered();
  }

  /** Returns the file's size. */
  long finish() throws IOException {
    json.writeNumber(rows);
    return bytes();
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof List<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        write(item);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> entries) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        json.writeFieldName(text(entry.getKey()));
        write(entry.getValue());
      }
      json.writeEndObject();
    } else {
      json.writeString(text(value));
    }
  }

  /** A text that casts back to the very value. A JSON number would pass through a double. */
  private static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof OffsetDateTime time) {
      String inUtc = text(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime());
      return inUtc.endsWith(INFINITY) ? inUtc : inUtc + "+00";
    } else if (value instanceof LocalDateTime time) {
      return Math.abs(time.toEpochSecond(ZoneOffset.UTC)) >= INFINITE_SECONDS
          ? infinity(time.getYear())
          : text(time.toLocalDate()) + " " + text(time.toLocalTime());
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDate date) {
      return Math.abs(date.toEpochDay()) >= Integer.MAX_VALUE
          ? infinity(date.getYear())
          : date.toString().replace("+", "");
    }
    return value.toString();
  }

  /** The engine hands over an infinite date or time as the farthest one that it could hold. */
  private static String infinity(int year) {
    return year < 0 ? "-" + INFINITY : INFINITY;
  }

  @Override
  public void close() throws IOException {
    json.close();
  }
}

package dev.tufa.jdbc.server.avatica;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.client.Pages;
import dev.tufa.planner.engine.Column;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.SqlType;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * Puts columns and values in the few types that all of Avatica's clients read. Arrays, structs and
 * maps go as JSON text, and a timestamp with a zone as ISO text.
 */
final class Frames {

  private static final int DISPLAY_SIZE = 40;

  private Frames() {}

  static Meta.Signature signature(String sql, List<Column> columns, List<String> parameterTypes) {
    return new Meta.Signature(
        IntStream.range(0, columns.size()).mapToObj(i -> describe(columns.get(i), i)).toList(),
        sql,
        parameterTypes.stream().map(Frames::describe).toList(),
        Map.of(),
        Meta.CursorFactory.LIST,
        columns.isEmpty() ? Meta.StatementType.OTHER_DDL : Meta.StatementType.SELECT);
  }

  private static JDBCType common(JDBCType type) {
    return switch (type) {
      case BOOLEAN,
          TINYINT,
          SMALLINT,
          INTEGER,
          BIGINT,
          DECIMAL,
          DOUBLE,
          VARBINARY,
          DATE,
          TIME,
          TIMESTAMP ->
          type;
      case REAL -> JDBCType.DOUBLE;
      default -> JDBCType.VARCHAR;
    };
  }

  private static String className(JDBCType type) {
    return SqlType.valueOf(type.getVendorTypeNumber()).boxedClass().getName();
  }

  private static AvaticaParameter describe(String parameterType) {
    JDBCType type = common(Column.jdbcTypeOf(parameterType));
    return new AvaticaParameter(
        true, 0, 0, type.getVendorTypeNumber(), type.getName(), className(type), "?");
  }

  private static ColumnMetaData describe(Column column, int ordinal) {
    JDBCType type = common(column.jdbcType());
    Rep form =
        switch (type) {
          case BOOLEAN -> Rep.BOOLEAN;
          case TINYINT -> Rep.BYTE;
          case SMALLINT -> Rep.SHORT;
          case INTEGER, DATE, TIME -> Rep.INTEGER;
          case BIGINT, TIMESTAMP -> Rep.LONG;
          case DECIMAL -> Rep.NUMBER;
          case DOUBLE -> Rep.DOUBLE;
          case VARBINARY -> Rep.BYTE_STRING;
          default -> Rep.STRING;
        };
    boolean timed = type == JDBCType.TIME || type == JDBCType.TIMESTAMP;
    var avaticaType = ColumnMetaData.scalar(type.getVendorTypeNumber(), type.getName(), form);
    return new ColumnMetaData(
        ordinal,
        /* autoIncrement= */ false,
        /* caseSensitive= */ true,
        /* searchable= */ true,
        /* currency= */ false,
        ResultSetMetaData.columnNullable,
        /* signed= */ true,
        DISPLAY_SIZE,
        column.name(),
        column.name(),
        /* schemaName= */ "",
        timed ? 3 : column.precision(),
        column.scale(),
        /* tableName= */ "",
        /* catalogName= */ "",
        avaticaType,
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        className(type));
  }

  static Meta.Frame frame(Pages.Page page) {
    List<Object> rows =
        page.rows().stream().<Object>map(row -> row.stream().map(Frames::serial).toList()).toList();
    return new Meta.Frame(page.offset(), page.last(), rows);
  }

  private static @Nullable Object serial(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return time.get(ChronoField.MILLI_OF_DAY);
    } else if (value instanceof LocalDateTime timestamp) {
      return timestamp.toInstant(ZoneOffset.UTC).toEpochMilli();
    } else if (value instanceof Float number) {
      return Double.valueOf(number.toString());
    } else if (value instanceof List || value instanceof Map) {
      return Wire.JSON.getNodeFactory().pojoNode(plain(value)).toString();
    }
    return plain(value);
  }

  /** A value as Jackson can write it. */
  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(Frames::plain).toList();
    } else if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      map.forEach((key, item) -> fields.put(String.valueOf(key), plain(item)));
      return fields;
    }
    return value instanceof Temporal ? value.toString() : value;
  }

  static List<@Nullable Object> parameters(List<@Nullable TypedValue> slots) {
    List<@Nullable Object> values = new ArrayList<>();
    for (TypedValue slot : slots) {
      if (slot == null) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "Parameter %s has no value. Give it one.".formatted(values.size() + 1));
      }
      values.add(slot.value == null ? null : parameter(slot.type, slot.value));
    }
    return values;
  }

  private static Object parameter(Rep form, Object value) {
    return switch (form) {
      case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
      case JAVA_SQL_TIME ->
          LocalTime.MIDNIGHT.plus(Duration.ofMillis(((Number) value).longValue()));
      case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
          LocalDateTime.ofInstant(
              Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
      case BYTE_STRING -> Base64.getDecoder().decode((String) value);
      case CHARACTER, PRIMITIVE_CHAR -> value.toString();
      default -> {
        checkArgument(
            value instanceof String || value instanceof Number || value instanceof Boolean,
            "a parameter must be a text, number, boolean, date, time or byte array");
        yield value;
      }
    };
  }
}

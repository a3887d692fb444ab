package dev.tufa.jdbc.connection;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharStreams;
import com.google.common.primitives.Ints;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.avatica.AvaticaUtils;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Carries parameters' values through Avatica's slots, as the types that the planner takes. */
public final class Slots {

  private Slots() {}

  static TypedValue slot(Object value) throws SQLException {
    return TypedValue.ofSerial(ColumnMetaData.Rep.OBJECT, plain(value));
  }

  static List<@Nullable Object> values(List<@Nullable TypedValue> slots) {
    List<@Nullable Object> values = new ArrayList<>();
    for (TypedValue slot : slots) {
      if (slot == null) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY,
            "Parameter %s has no value. Give it a text, number, boolean, date, time or array."
                .formatted(values.size() + 1));
      }
      values.add(slot.value);
    }
    return values;
  }

  /** Values as the planner takes them. */
  public static List<@Nullable Object> plainValues(List<@Nullable Object> values) {
    List<@Nullable Object> plain = new ArrayList<>();
    try {
      for (Object value : values) {
        plain.add(value == null ? null : plain(value));
      }
    } catch (SQLException e) {
      throw new TufaException(ErrorCode.DATA, "A parameter cannot be read: " + e.getMessage(), e);
    }
    return plain;
  }

  static Object plain(Object value) throws SQLException {
    if (value instanceof String
        || value instanceof Boolean
        || value instanceof Number
        || value instanceof LocalDate
        || value instanceof LocalTime
        || value instanceof LocalDateTime
        || value instanceof OffsetDateTime) {
      return value;
    } else if (value instanceof byte[] bytes) {
      return bytes.clone();
    } else if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof UUID) {
      return value.toString();
    } else if (value instanceof Enum<?> constant) {
      return constant.name();
    } else if (value instanceof Date date) {
      return date.toLocalDate();
    } else if (value instanceof Time time) {
      return Times.fields(time, null).toLocalTime();
    } else if (value instanceof java.util.Date moment) {
      return Times.fields(moment, null);
    } else if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    } else if (value instanceof ZonedDateTime zoned) {
      return zoned.toOffsetDateTime();
    } else if (value instanceof Clob clob) {
      return text(clob.getCharacterStream(), Long.MAX_VALUE);
    } else if (value instanceof Blob blob) {
      return bytes(blob.getBinaryStream(), Long.MAX_VALUE);
    } else if (value instanceof Array array) {
      return plain(array instanceof ArrayValue own ? own.values() : array.getArray());
    } else if (value instanceof Collection<?> items) {
      return plain(items.toArray());
    } else if (value.getClass().isArray()) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : AvaticaUtils.primitiveList(value)) {
        items.add(item == null ? null : plain(item));
      }
      return items;
    }
    throw new TufaException(
        ErrorCode.UNSUPPORTED,
        "A %s cannot be a parameter. Give a text, number, boolean, date, time or array."
            .formatted(value.getClass().getName()));
  }

  /**
   * A text as the type that the caller names, or a value as a text. The engine coerces the rest.
   */
  static Object as(int type, Object value) throws SQLException {
    Class<?> wanted =
        switch (type) {
          case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR ->
              String.class;
          case Types.BOOLEAN -> Boolean.class;
          case Types.TINYINT, Types.SMALLINT, Types.INTEGER -> Integer.class;
          case Types.BIGINT -> Long.class;
          case Types.REAL, Types.FLOAT, Types.DOUBLE -> Double.class;
          case Types.DECIMAL, Types.NUMERIC -> BigDecimal.class;
          case Types.DATE -> LocalDate.class;
          case Types.TIME -> LocalTime.class;
          case Types.TIMESTAMP -> LocalDateTime.class;
          case Types.TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
          default -> Object.class;
        };
    try {
      return value instanceof String || wanted == String.class
          ? Conversions.to(wanted, value, null)
          : value;
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new SQLDataException(
          "The parameter's text is no %s. Give it as a VARCHAR.".formatted(JDBCType.valueOf(type)),
          ErrorCode.DATA.sqlState(),
          e);
    }
  }

  static String text(Reader reader, long length) throws SQLException {
    String text = read(() -> CharStreams.toString(reader));
    return text.substring(0, (int) Math.min(text.length(), limit(length)));
  }

  static byte[] bytes(InputStream stream, long length) throws SQLException {
    int most = limit(length);
    return read(() -> stream.readNBytes(most));
  }

  static String ascii(InputStream stream, long length) throws SQLException {
    return new String(bytes(stream, length), UTF_8);
  }

  /** Some callers give -1 for a length that they do not know. */
  private static int limit(long length) {
    return length < 0 ? Integer.MAX_VALUE : Ints.saturatedCast(length);
  }

  private interface Reading<T> {
    T read() throws IOException;
  }

  private static <T> T read(Reading<T> reading) throws SQLException {
    try {
      return reading.read();
    } catch (IOException e) {
      throw new SQLDataException(
          "The parameter's stream cannot be read: " + e.getMessage(), ErrorCode.DATA.sqlState(), e);
    }
  }
}

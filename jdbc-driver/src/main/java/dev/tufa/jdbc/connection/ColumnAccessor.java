package dev.tufa.jdbc.connection;

import static java.util.Objects.requireNonNullElse;

import dev.tufa.core.ErrorCode;
import dev.tufa.planner.engine.Column;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.util.Calendar;
import java.util.Map;
import javax.sql.rowset.serial.SerialBlob;
import javax.sql.rowset.serial.SerialClob;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.util.Cursor;
import org.joou.UByte;
import org.joou.UInteger;
import org.joou.ULong;
import org.joou.UShort;
import org.jspecify.annotations.Nullable;

/** JDBC's getters for one column, each of them a request to {@link Conversions}. */
final class ColumnAccessor implements Cursor.Accessor {
  private final RowCursor cursor;
  private final ColumnMetaData column;
  private final Shape shape;

  ColumnAccessor(RowCursor cursor, ColumnMetaData column) {
    this.cursor = cursor;
    this.column = column;
    this.shape =
        Shape.of(
            new Column(
                column.label,
                column.type.name,
                JDBCType.valueOf(column.type.id),
                column.precision,
                column.scale));
  }

  private <T> @Nullable T get(Class<T> type, @Nullable Calendar zone) throws SQLException {
    if (type == null) {
      throw Failures.misuse("Name the class to read the value as.");
    }
    Object value = cursor.get(column.ordinal);
    try {
      Object source = type == Array.class || type == Struct.class ? shape.usual(value) : value;
      return source == null ? null : Conversions.to(type, source, zone);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new SQLDataException(
          "This value of the %s column '%s' cannot be read as %s. Use getObject or getString, or CAST it in the query."
              .formatted(column.type.name, column.label, type.getSimpleName()),
          ErrorCode.DATA.sqlState(),
          e);
    }
  }

  @Override
  public boolean wasNull() throws SQLException {
    return cursor.get(column.ordinal) == null;
  }

  @Override
  public @Nullable Object getObject() throws SQLException {
    return getObject(shape.javaClass());
  }

  @Override
  public @Nullable Object getObject(Map<String, Class<?>> classes) throws SQLException {
    return getObject();
  }

  @Override
  public <T> @Nullable T getObject(Class<T> type) throws SQLException {
    return get(type, null);
  }

  @Override
  public @Nullable String getString() throws SQLException {
    return getObject(String.class);
  }

  @Override
  public @Nullable String getNString() throws SQLException {
    return getString();
  }

  @Override
  public boolean getBoolean() throws SQLException {
    return requireNonNullElse(getObject(Boolean.class), false);
  }

  @Override
  public byte getByte() throws SQLException {
    return requireNonNullElse(getObject(Byte.class), (byte) 0);
  }

  @Override
  public short getShort() throws SQLException {
    return requireNonNullElse(getObject(Short.class), (short) 0);
  }

  @Override
  public int getInt() throws SQLException {
    return requireNonNullElse(getObject(Integer.class), 0);
  }

  @Override
  public long getLong() throws SQLException {
    return requireNonNullElse(getObject(Long.class), 0L);
  }

  @Override
  public float getFloat() throws SQLException {
    return requireNonNullElse(getObject(Float.class), 0f);
  }

  @Override
  public double getDouble() throws SQLException {
    return requireNonNullElse(getObject(Double.class), 0d);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal() throws SQLException {
    return getObject(BigDecimal.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
    BigDecimal number = getBigDecimal();
    return number == null ? null : number.setScale(scale, RoundingMode.HALF_UP);
  }

  @Override
  public byte @Nullable [] getBytes() throws SQLException {
    return getObject(byte[].class);
  }

  @Override
  public @Nullable Date getDate(@Nullable Calendar zone) throws SQLException {
    return get(Date.class, zone);
  }

  @Override
  public @Nullable Time getTime(@Nullable Calendar zone) throws SQLException {
    return get(Time.class, zone);
  }

  @Override
  public @Nullable Timestamp getTimestamp(@Nullable Calendar zone) throws SQLException {
    return get(Timestamp.class, zone);
  }

  @Override
  public @Nullable InputStream getBinaryStream() throws SQLException {
    byte[] bytes = getBytes();
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Override
  public @Nullable InputStream getAsciiStream() throws SQLException {
    return getBinaryStream();
  }

  @Override
  public @Nullable Reader getCharacterStream() throws SQLException {
    String text = getString();
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream() throws SQLException {
    return getCharacterStream();
  }

  @Override
  public @Nullable Blob getBlob() throws SQLException {
    byte[] bytes = getBytes();
    return bytes == null ? null : new SerialBlob(bytes);
  }

  @Override
  public @Nullable Clob getClob() throws SQLException {
    String text = getString();
    return text == null ? null : new SerialClob(text.toCharArray());
  }

  @Override
  public @Nullable Array getArray() throws SQLException {
    return getObject(Array.class);
  }

  @Override
  public @Nullable Struct getStruct() throws SQLException {
    return getObject(Struct.class);
  }

  // No value converts to the classes below, so these give NULL or a clear refusal.

  @Override
  public @Nullable InputStream getUnicodeStream() throws SQLException {
    return getObject(InputStream.class);
  }

  @Override
  public @Nullable Ref getRef() throws SQLException {
    return getObject(Ref.class);
  }

  @Override
  public @Nullable URL getURL() throws SQLException {
    return getObject(URL.class);
  }

  @Override
  public @Nullable NClob getNClob() throws SQLException {
    return getObject(NClob.class);
  }

  @Override
  public @Nullable SQLXML getSQLXML() throws SQLException {
    return getObject(SQLXML.class);
  }

  @Override
  public @Nullable UByte getUByte() throws SQLException {
    return getObject(UByte.class);
  }

  @Override
  public @Nullable UShort getUShort() throws SQLException {
    return getObject(UShort.class);
  }

  @Override
  public @Nullable UInteger getUInt() throws SQLException {
    return getObject(UInteger.class);
  }

  @Override
  public @Nullable ULong getULong() throws SQLException {
    return getObject(ULong.class);
  }
}

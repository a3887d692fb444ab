package dev.tufa.duckdb;

import dev.tufa.core.Cancellation;
import dev.tufa.planner.engine.BatchedRows;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** A streamed result, with its values in the plain Java types that {@link Rows} lists. */
final class DuckDbRows implements BatchedRows {
  private static final int BATCH_ROWS = 8_192;
  private static final int HUGEINT_DIGITS = 39;

  private final ResultSet rows;
  private final List<Column> columns;
  private final Cancellation cancellation;
  private final Runnable closer;

  DuckDbRows(ResultSet rows, Cancellation cancellation, Runnable closer) throws SQLException {
    this.rows = rows;
    this.columns = columns(rows.getMetaData());
    this.cancellation = cancellation;
    this.closer = closer;
  }

  static List<Column> columns(ResultSetMetaData metadata) throws SQLException {
    List<Column> columns = new ArrayList<>();
    for (int i = 1; i <= metadata.getColumnCount(); i++) {
      String type = metadata.getColumnTypeName(i);
      JDBCType jdbcType = Column.jdbcTypeOf(type);
      boolean wholeDecimal = jdbcType == JDBCType.DECIMAL && !type.startsWith("DECIMAL");
      columns.add(
          new Column(
              metadata.getColumnName(i),
              type,
              jdbcType,
              wholeDecimal ? HUGEINT_DIGITS : metadata.getPrecision(i),
              wholeDecimal ? 0 : metadata.getScale(i)));
    }
    return columns;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public boolean next() {
    try {
      boolean more = rows.next();
      // An interrupted stream may simply end, and must not pass for a whole result.
      cancellation.check();
      return more;
    } catch (SQLException e) {
      cancellation.check();
      throw EngineErrors.of(e);
    }
  }

  @Override
  public @Nullable Object get(int column) {
    try {
      // The untyped getter would pass a timestamp through the JVM's zone.
      return switch (columns.get(column).jdbcType()) {
        case TIMESTAMP -> rows.getObject(column + 1, LocalDateTime.class);
        default -> plain(rows.getObject(column + 1));
      };
    } catch (SQLException e) {
      throw EngineErrors.of(e);
    }
  }

  @Override
  public void forEachBatch(Consumer<VectorSchemaRoot> batches) {
    ArrowAccess.ensure();
    try (var allocator = new RootAllocator()) {
      export(
          rows,
          allocator,
          batch -> {
            cancellation.check();
            batches.accept(batch);
          });
    } catch (SQLException e) {
      cancellation.check();
      throw EngineErrors.of(e);
    }
    cancellation.check();
  }

  static void export(ResultSet rows, BufferAllocator allocator, Consumer<VectorSchemaRoot> batches)
      throws SQLException {
    try (var reader =
        (ArrowReader) ((DuckDBResultSet) rows).arrowExportStream(allocator, BATCH_ROWS)) {
      while (reader.loadNextBatch()) {
        batches.accept(reader.getVectorSchemaRoot());
      }
    } catch (IOException e) {
      throw new SQLException(e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    closer.run();
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value instanceof BigInteger number) {
      return new BigDecimal(number);
    } else if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof LocalDate
        || value instanceof LocalTime
        || value instanceof OffsetDateTime) {
      return value;
    } else if (value instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    } else if (value instanceof Blob blob) {
      return blob.getBytes(1, Math.toIntExact(blob.length()));
    } else if (value instanceof Array array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(plain(item));
      }
      return items;
    } else if (value instanceof DuckDBStruct struct) {
      return plain(struct.getMap());
    } else if (value instanceof Map<?, ?> map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(plain(entry.getKey()), plain(entry.getValue()));
      }
      return entries;
    }
    return value.toString();
  }
}

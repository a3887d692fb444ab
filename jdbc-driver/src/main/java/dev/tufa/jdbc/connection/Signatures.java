package dev.tufa.jdbc.connection;

import dev.tufa.planner.engine.Column;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.JDBCType;
import java.sql.ResultSetMetaData;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** Describes columns and parameters in Avatica's terms. */
final class Signatures {
  private static final AvaticaParameter ANY_PARAMETER =
      new AvaticaParameter(true, 0, 0, Types.OTHER, "ANY", Object.class.getName(), "?");
  private static final int USUAL_DISPLAY_SIZE = 40;

  private Signatures() {}

  static Meta.Signature of(String sql, List<Column> columns, int parameterCount) {
    return new Meta.Signature(
        IntStream.range(0, columns.size()).mapToObj(i -> describe(columns.get(i), i)).toList(),
        sql,
        Collections.nCopies(parameterCount, ANY_PARAMETER),
        Map.of(),
        Meta.CursorFactory.LIST,
        columns.isEmpty() ? Meta.StatementType.OTHER_DDL : Meta.StatementType.SELECT);
  }

  private static ColumnMetaData describe(Column column, int ordinal) {
    Class<?> javaClass = javaClass(column.jdbcType());
    return new ColumnMetaData(
        ordinal,
        /* autoIncrement= */ false,
        /* caseSensitive= */ javaClass == String.class,
        /* searchable= */ true,
        /* currency= */ false,
        ResultSetMetaData.columnNullable,
        /* signed= */ Number.class.isAssignableFrom(javaClass),
        USUAL_DISPLAY_SIZE,
        column.name(),
        column.name(),
        /* schemaName= */ "",
        column.precision(),
        column.scale(),
        /* tableName= */ "",
        /* catalogName= */ "",
        ColumnMetaData.scalar(
            column.jdbcType().getVendorTypeNumber(), column.typeName(), ColumnMetaData.Rep.OBJECT),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        javaClass.getName());
  }

  /** What {@code getObject} gives for a type. */
  static Class<?> javaClass(JDBCType type) {
    return switch (type) {
      case BOOLEAN -> Boolean.class;
      case TINYINT, SMALLINT, INTEGER -> Integer.class;
      case BIGINT -> Long.class;
      case REAL -> Float.class;
      case FLOAT, DOUBLE -> Double.class;
      case DECIMAL, NUMERIC -> BigDecimal.class;
      case CHAR, VARCHAR -> String.class;
      case BINARY, VARBINARY, BLOB -> byte[].class;
      case DATE -> Date.class;
      case TIME -> Time.class;
      case TIMESTAMP -> Timestamp.class;
      case TIMESTAMP_WITH_TIMEZONE -> OffsetDateTime.class;
      default -> Object.class;
    };
  }
}

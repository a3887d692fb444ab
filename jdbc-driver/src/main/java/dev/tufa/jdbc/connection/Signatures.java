package dev.tufa.jdbc.connection;

import dev.tufa.jdbc.catalog.JdbcType;
import dev.tufa.planner.engine.Column;
import java.sql.ResultSetMetaData;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** Describes columns and parameters in Avatica's terms. */
final class Signatures {

  private Signatures() {}

  static Meta.Signature of(String sql, List<Column> columns, List<String> parameterTypes) {
    return new Meta.Signature(
        IntStream.range(0, columns.size()).mapToObj(i -> describe(columns.get(i), i)).toList(),
        sql,
        parameterTypes.stream().map(Signatures::parameter).toList(),
        Map.of(),
        Meta.CursorFactory.LIST,
        columns.isEmpty() ? Meta.StatementType.OTHER_DDL : Meta.StatementType.SELECT);
  }

  private static ColumnMetaData describe(Column column, int ordinal) {
    JdbcType type = JdbcType.of(column);
    return new ColumnMetaData(
        ordinal,
        /* autoIncrement= */ false,
        /* caseSensitive= */ type.isText(),
        /* searchable= */ true,
        /* currency= */ false,
        ResultSetMetaData.columnNullable,
        /* signed= */ type.isNumber(),
        type.displaySize(),
        column.name(),
        column.name(),
        /* schemaName= */ "",
        type.precision(),
        type.scale(),
        /* tableName= */ "",
        /* catalogName= */ "",
        ColumnMetaData.scalar(
            column.jdbcType().getVendorTypeNumber(), column.typeName(), ColumnMetaData.Rep.OBJECT),
        /* readOnly= */ true,
        /* writable= */ false,
        /* definitelyWritable= */ false,
        type.javaClass().getName());
  }

  private static AvaticaParameter parameter(String typeName) {
    Column column = Column.of("?", typeName);
    JdbcType type = JdbcType.of(column);
    return new AvaticaParameter(
        type.isNumber(),
        type.precision(),
        type.scale(),
        column.jdbcType().getVendorTypeNumber(),
        typeName,
        type.javaClass().getName(),
        column.name());
  }
}

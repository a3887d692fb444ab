package dev.tufa.planner.engine;

import java.sql.JDBCType;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A column of a table or of a result.
 *
 * @param typeName as the engine spells it, such as {@code DECIMAL(18,3)} or {@code VARCHAR[]}
 */
public record Column(String name, String typeName, JDBCType jdbcType, int precision, int scale) {
  public Column named(String newName) {
    return new Column(newName, typeName, jdbcType, precision, scale);
  }

  public boolean isNumber() {
    return switch (jdbcType) {
      case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL, REAL, DOUBLE -> true;
      default -> false;
    };
  }

  /** A value that is known only by its type's name. */
  public static Column of(String name, String typeName) {
    RelDataType type = new Types().named(typeName);
    boolean decimal = type.getSqlTypeName() == SqlTypeName.DECIMAL;
    return new Column(
        name,
        typeName,
        jdbcTypeOf(typeName),
        decimal ? type.getPrecision() : 0,
        decimal ? type.getScale() : 0);
  }

  /** A list's element, or a struct's fields. Other types have no parts. */
  public List<Column> parts() {
    return switch (jdbcType) {
      case ARRAY -> List.of(of("VALUE", typeName.replaceFirst("\\[\\d*]$", "")));
      case STRUCT -> {
        RelDataType type = new Types().named(typeName);
        yield type.isStruct()
            ? type.getFieldList().stream()
                .map(field -> of(field.getName(), Types.nameOf(field.getType()).orElseThrow()))
                .toList()
            : List.of();
      }
      default -> List.of();
    };
  }

  /** Whatever JDBC has no type for, such as an interval or a UUID, is read as text. */
  public static JDBCType jdbcTypeOf(String type) {
    if (type.endsWith("]")) {
      return JDBCType.ARRAY;
    }
    return switch (type.replaceFirst("(?s)\\(.*", "")) {
      case "BOOLEAN" -> JDBCType.BOOLEAN;
      case "TINYINT" -> JDBCType.TINYINT;
      case "SMALLINT", "UTINYINT" -> JDBCType.SMALLINT;
      case "INTEGER", "USMALLINT" -> JDBCType.INTEGER;
      case "BIGINT", "UINTEGER" -> JDBCType.BIGINT;
      case "DECIMAL", "HUGEINT", "UBIGINT", "UHUGEINT" -> JDBCType.DECIMAL;
      case "FLOAT" -> JDBCType.REAL;
      case "DOUBLE" -> JDBCType.DOUBLE;
      case "BLOB" -> JDBCType.VARBINARY;
      case "DATE" -> JDBCType.DATE;
      case "TIME" -> JDBCType.TIME;
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> JDBCType.TIMESTAMP;
      case "TIMESTAMP WITH TIME ZONE" -> JDBCType.TIMESTAMP_WITH_TIMEZONE;
      case "STRUCT" -> JDBCType.STRUCT;
      case "MAP", "ANY" -> JDBCType.OTHER;
      default -> JDBCType.VARCHAR;
    };
  }
}

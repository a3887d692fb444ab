package dev.tufa.planner.engine;

import java.sql.JDBCType;

/**
 * A column of a table or of a result.
 *
 * @param typeName as the engine spells it, such as {@code DECIMAL(18,3)} or {@code VARCHAR[]}
 */
public record Column(String name, String typeName, JDBCType jdbcType, int precision, int scale) {
  public Column named(String newName) {
    return new Column(newName, typeName, jdbcType, precision, scale);
  }
}

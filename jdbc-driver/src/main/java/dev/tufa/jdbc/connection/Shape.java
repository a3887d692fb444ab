package dev.tufa.jdbc.connection;

import com.google.common.collect.ObjectArrays;
import dev.tufa.jdbc.catalog.JdbcType;
import dev.tufa.planner.engine.Column;
import java.sql.JDBCType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type with those of its elements or fields, which gives values as {@code getObject} does. */
record Shape(Column column, Class<?> javaClass, List<Shape> parts) {
  static Shape of(Column column) {
    return new Shape(
        column, JdbcType.of(column).javaClass(), column.parts().stream().map(Shape::of).toList());
  }

  @Nullable Object usual(@Nullable Object value) {
    if (value instanceof List<?> list && column.jdbcType() == JDBCType.ARRAY) {
      Shape element = parts.get(0);
      Object[] items =
          list.stream()
              .map(element::usual)
              .toArray(size -> ObjectArrays.newArray(element.javaClass, size));
      return new ArrayValue(element.column, items, list);
    } else if (value instanceof Map<?, ?> map && column.jdbcType() == JDBCType.STRUCT) {
      Object[] fields = map.values().toArray();
      if (fields.length == parts.size()) {
        Arrays.setAll(fields, i -> parts.get(i).usual(fields[i]));
      }
      return new StructValue(column.typeName(), fields, map);
    }
    return value == null ? null : Conversions.to(javaClass, value, null);
  }
}

package dev.tufa.planner.semantic;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Names;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Shape;
import dev.tufa.core.question.ValueType;
import dev.tufa.planner.engine.Types;
import java.util.Arrays;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.util.Util;

/** The types that a model can be asked for. */
public final class Shapes {
  private static final int MAX_DEPTH = 5;

  private Shapes() {}

  /**
   * What to ask for to fill a type of the engine's; a {@link TufaException} if there is nothing.
   */
  public static Shape of(String typeName) {
    return of(new Types().named(typeName), 0);
  }

  private static Shape of(RelDataType type, int depth) {
    if (depth > MAX_DEPTH) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "Rows and arrays for a model may nest at most "
              + MAX_DEPTH
              + " deep. Ask for a flatter type.");
    }
    RelDataType element = type.getComponentType();
    if (element != null) {
      return new Shape.ArrayOf(of(element, depth + 1));
    } else if (type.isStruct()) {
      if (!Util.isDistinct(
          Lists.transform(type.getFieldNames(), name -> name.toLowerCase(Locale.ROOT)))) {
        throw new TufaException(
            ErrorCode.INVALID_QUERY, "Two fields have the same name. Rename one.");
      }
      return new Shape.RowOf(
          type.getFieldList().stream()
              .collect(
                  ImmutableMap.toImmutableMap(
                      RelDataTypeField::getName, field -> of(field.getType(), depth + 1))));
    }
    String name = Types.nameOf(type).orElseThrow();
    return switch (name.replaceFirst("\\(.*\\)", "")) {
      case "VARCHAR", "TEXT", "STRING", "CHAR", "CHARACTER VARYING" -> ValueType.VARCHAR;
      case "BOOLEAN", "BOOL" -> ValueType.BOOLEAN;
      case "INTEGER", "INT" -> ValueType.INTEGER;
      case "BIGINT" -> ValueType.BIGINT;
      case "DECIMAL", "NUMERIC" -> ValueType.DECIMAL;
      case "DOUBLE", "DOUBLE PRECISION", "FLOAT", "REAL" -> ValueType.DOUBLE;
      case "DATE" -> ValueType.DATE;
      case "TIME" -> ValueType.TIME;
      case "TIMESTAMP", "DATETIME" -> ValueType.TIMESTAMP;
      default ->
          throw new TufaException(
              ErrorCode.INVALID_QUERY,
              "A model cannot give a %s. Its types are %s, and ROW and ARRAY of those."
                  .formatted(
                      name,
                      Names.list(Arrays.stream(ValueType.values()).map(ValueType::name).toList())));
    };
  }
}

package dev.tufa.duckdb.sql;

import static java.util.Objects.requireNonNull;

import dev.tufa.planner.engine.Types;
import dev.tufa.planner.sql.SqlWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;

/** Spells values and names so that they stay values and names. */
public final class Spelling {
  private Spelling() {}

  public static String string(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    // A NUL would end the statement, and a chain of || for many would nest too deeply.
    return text.indexOf('\0') < 0
        ? quoted
        : "concat_ws(chr(0), " + quoted.replace("\0", "', '") + ")";
  }

  /** A path for one of DuckDB's readers, which would take it for a pattern. */
  public static String path(Path file) {
    return string(file.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  static String literal(RexLiteral literal) {
    if (literal.isNull()) {
      return "NULL";
    }
    return switch (literal.getTypeName()) {
      case BOOLEAN -> String.valueOf(literal.isAlwaysTrue());
      case CHAR -> string(requireNonNull(literal.getValueAs(String.class)));
      case DECIMAL -> signed(requireNonNull(literal.getValueAs(BigDecimal.class)).toPlainString());
      case DOUBLE -> "CAST('" + literal.getValueAs(Double.class) + "' AS DOUBLE)";
      case BINARY ->
          "from_hex('" + HexFormat.of().formatHex(literal.getValueAs(byte[].class)) + "')";
      default -> throw SqlWriter.unsupported("A literal of type " + literal.getTypeName());
    };
  }

  static String typedNull(RelDataType type) {
    return Types.nameOf(type).map(name -> "CAST(NULL AS " + name + ")").orElse("NULL");
  }

  private static String signed(String number) {
    return number.startsWith("-") ? "(" + number + ")" : number;
  }
}

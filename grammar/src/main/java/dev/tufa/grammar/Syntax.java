package dev.tufa.grammar;

import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUserDefinedTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The operators that Tufa's part of the grammar makes. Lowering replaces them all. */
public final class Syntax {
  // Calcite's comparisons bind at 30, its + at 40 and its * at 60.
  public static final SqlOperator MEANS = infix("MEANS", 32);
  public static final SqlOperator NOT_MEANS = infix("NOT MEANS", 32);
  public static final SqlOperator USING = infix("USING", 32);
  public static final SqlOperator MATCHES = infix("MATCHES", 34);
  public static final SqlOperator NOT_MATCHES = infix("NOT MATCHES", 34);
  public static final SqlOperator CONCAT = infix("||", 36);
  public static final SqlOperator JSON_TEXT = infix("->>", 36);
  public static final SqlOperator POWER = infix("^", 70);
  public static final SqlOperator CAST = infix("::", 94);

  /** Its operands are the text, the instruction or NULL, and the labels. */
  public static final SqlOperator CLASSIFY = special("CLASSIFY");

  /** Its operands are the text, the instruction or NULL, and the number of groups or NULL. */
  public static final SqlOperator CLUSTER = special("CLUSTER");

  /** Its operands are the text and the instruction. */
  public static final SqlOperator SCORE = special("SCORE");

  /** Its operands are the instruction, the text and perhaps a type. */
  public static final SqlOperator INFER = special("INFER");

  /** Its operands are the amount and the unit, which is empty if the amount holds it. */
  public static final SqlOperator INTERVAL = special("INTERVAL");

  private static final Pattern TIME_UNIT =
      Pattern.compile(
          "(?i)centur(y|ies)|millenni(um|a)|(decade|year|quarter|month|week|day|hour|minute|(milli|micro)?second)s?");
  private static final Pattern TYPE_OF_SEVERAL_WORDS =
      Pattern.compile(
          "(?i)double precision|char(acter)? varying|(time(stamp)?|\\)) with(out)?|with(out)? time|time zone");

  private Syntax() {}

  public static boolean isTimeUnit(String word) {
    return TIME_UNIT.matcher(word).matches();
  }

  public static boolean continuesType(String before, String word) {
    return TYPE_OF_SEVERAL_WORDS.matcher(before + " " + word).matches();
  }

  /** A word of a type's name as the engine spells it. */
  public static String typeWord(String word) {
    return word.equalsIgnoreCase("ROW") ? "STRUCT" : word.toUpperCase(Locale.ROOT);
  }

  public static String field(String name, SqlTypeNameSpec type) {
    return '"' + name.replace("\"", "\"\"") + "\" " + type.getTypeName().getSimple();
  }

  public static SqlTypeNameSpec typeName(String name, SqlParserPos position) {
    return new SqlUserDefinedTypeNameSpec(name, position);
  }

  private static SqlOperator infix(String name, int precedence) {
    return new SqlBinaryOperator(name, SqlKind.OTHER, precedence, true, null, null, null);
  }

  private static SqlOperator special(String name) {
    return new SqlSpecialOperator(name, SqlKind.OTHER);
  }
}

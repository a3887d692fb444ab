package dev.tufa.planner.validate;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.EngineFunction.Form;
import dev.tufa.planner.parse.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;

/** JDBC's {@code {fn ...}} escapes, which tools write for a database that they do not know. */
public final class JdbcEscapes {
  public static final String NUMERIC =
      "ABS,ACOS,ASIN,ATAN,ATAN2,CEILING,COS,COT,DEGREES,EXP,FLOOR,LOG,LOG10,MOD,PI,POWER,RADIANS,ROUND,SIGN,SIN,SQRT,TAN,TRUNCATE";
  public static final String STRING =
      "ASCII,CHAR,CHAR_LENGTH,CHARACTER_LENGTH,CONCAT,LCASE,LEFT,LENGTH,LOCATE,LTRIM,REPEAT,REPLACE,RIGHT,RTRIM,SPACE,SUBSTRING,UCASE";
  public static final String TIME =
      "CURDATE,CURRENT_DATE,CURRENT_TIME,CURRENT_TIMESTAMP,CURTIME,DAYNAME,DAYOFMONTH,DAYOFWEEK,DAYOFYEAR,HOUR,MINUTE,MONTH,MONTHNAME,NOW,QUARTER,SECOND,TIMESTAMPADD,TIMESTAMPDIFF,WEEK,YEAR";
  public static final String SYSTEM = "CONVERT,IFNULL";

  private static final ImmutableSet<String> ALL =
      ImmutableSet.copyOf(Splitter.on(',').split(String.join(",", NUMERIC, STRING, TIME, SYSTEM)));
  private static final ImmutableMap<String, String> RENAMED =
      ImmutableMap.of(
          "LOG", "ln",
          "TRUNCATE", "trunc",
          "CHAR", "chr",
          "CURDATE", "current_date",
          "CURTIME", "localtime",
          "CURRENT_TIME", "localtime");
  private static final Pattern UNIT =
      Pattern.compile("(?i)SQL_TSI_(SECOND|MINUTE|HOUR|DAY|WEEK|MONTH|QUARTER|YEAR)");
  private static final Pattern TYPE =
      Pattern.compile(
          "(?i)(?:SQL_)?(BOOLEAN|TINYINT|SMALLINT|INTEGER|BIGINT|REAL|DOUBLE|CHAR|VARCHAR|DATE|TIME|TIMESTAMP)");

  private final SqlText text;
  private final Now now;

  JdbcEscapes(SqlText text, Now now) {
    this.text = text;
    this.now = now;
  }

  /** Lowers an escape whose operands are lowered already. */
  SqlNode lower(SqlCall call) {
    String name = call.getOperator().getName().replaceAll("\\{fn |}", "").toUpperCase(Locale.ROOT);
    if (!ALL.contains(name)) {
      throw refusal(call);
    }
    var calls = new Calls(call.getParserPosition());
    List<SqlNode> operands = call.getOperandList();
    return switch (name + "/" + operands.size()) {
      // The engine's concat skips NULL, and its length counts trailing blanks.
      case "CONCAT/2" -> calls.infix(operands.get(0), "||", operands.get(1));
      case "LENGTH/1" -> calls.call("length", calls.call("rtrim", operands.get(0)));
      case "LOCATE/2" -> calls.call("strpos", operands.get(1), operands.get(0));
      case "SPACE/1" -> calls.call("repeat", calls.string(" "), operands.get(0));
      // JDBC's Sunday is 1, and the engine's 0.
      case "DAYOFWEEK/1" ->
          calls.infix(
              calls.call("dayofweek", operands.get(0)),
              "+",
              SqlLiteral.createExactNumeric("1", calls.position()));
      case "CONVERT/2" -> calls.cast(operands.get(0), word(call, 1, TYPE));
      case "TIMESTAMPADD/3" ->
          calls.infix(
              operands.get(2),
              "+",
              ClassicalForms.interval(calls, operands.get(1), word(call, 0, UNIT)));
      case "TIMESTAMPDIFF/3" ->
          calls.call(
              "date_sub", calls.string(word(call, 0, UNIT)), operands.get(1), operands.get(2));
      default -> plain(call, RENAMED.getOrDefault(name, name.toLowerCase(Locale.ROOT)));
    };
  }

  private SqlNode plain(SqlCall call, String name) {
    if (name.matches("concat|length|locate|space|dayofweek|convert|timestamp.*")) {
      throw refusal(call);
    }
    return now.value(name, call.getParserPosition())
        .orElseGet(
            () -> new Calls(call.getParserPosition()).make(Form.CALL, name, call.getOperandList()));
  }

  private String word(SqlCall call, int operand, Pattern valid) {
    Matcher word = valid.matcher(call.operand(operand).toString());
    if (!word.matches()) {
      throw refusal(call);
    }
    return word.group(1).toUpperCase(Locale.ROOT);
  }

  private TufaException refusal(SqlCall call) {
    return text.error(
        ErrorCode.UNSUPPORTED,
        "Tufa has no such JDBC escape. Call one of DuckDB's functions by its own name.",
        call.getParserPosition());
  }
}

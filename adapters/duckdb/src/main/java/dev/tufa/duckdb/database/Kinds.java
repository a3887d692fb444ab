package dev.tufa.duckdb.database;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The kinds of value seen in a column that declares no exact type, and the type that holds all. */
public final class Kinds {
  public static final int MOST_DIGITS = 38;
  private static final int DIGITS_OF_LONG = 19;
  private static final long MOST_EXACT_IN_DOUBLE = 1L << 53;
  private static final String CLOCK = "\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,6}0*)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern MOMENT =
      Pattern.compile(
          "((?!0000)\\d{4}-\\d\\d-\\d\\d)(?:[ T](?:(\\d\\d:\\d\\d)|("
              + CLOCK
              + ")(Z|[-+]\\d\\d(?::\\d\\d)?)?))?");

  private final Set<Kind> seen = EnumSet.noneOf(Kind.class);
  private int digits;
  private int scale;

  /** What a value is. */
  public enum Kind {
    /** 0 or 1, in a column that is meant for truth values. */
    FLAG,
    WHOLE,
    /** A whole number that a DOUBLE would round. */
    HUGE,
    REAL,
    DECIMAL,
    BOOLEAN,
    DATE,
    TIME,
    TIMESTAMP,
    INSTANT,
    BYTES,
    TEXT;

    public static Kind of(Object value) {
      if (value instanceof Long whole) {
        return whole > MOST_EXACT_IN_DOUBLE || whole < -MOST_EXACT_IN_DOUBLE ? HUGE : WHOLE;
      } else if (value instanceof Double) {
        return REAL;
      } else if (value instanceof BigDecimal) {
        return DECIMAL;
      } else if (value instanceof Boolean) {
        return BOOLEAN;
      } else if (value instanceof Instant) {
        return INSTANT;
      }
      return value instanceof byte[] ? BYTES : TEXT;
    }

    public static Kind ofFlag(Object value) {
      return value instanceof Long whole && (whole == 0 || whole == 1) ? FLAG : of(value);
    }

    /** In a column that is meant for dates or times, which come as texts. */
    public static Kind ofTemporal(Object value) {
      if (!(value instanceof String text)) {
        return of(value);
      }
      try {
        Matcher moment = MOMENT.matcher(text);
        if (!moment.matches()) {
          return Kinds.TIME.matcher(text).matches() ? ifValid(text, TIME) : TEXT;
        }
        var unused = LocalDate.parse(moment.group(1));
        String clock = moment.group(2) == null ? moment.group(3) : moment.group(2);
        return clock == null ? DATE : ifValid(clock, moment.group(4) == null ? TIMESTAMP : INSTANT);
      } catch (DateTimeException noSuchDay) {
        return TEXT;
      }
    }

    private static Kind ifValid(String clock, Kind kind) {
      var unused = LocalTime.parse(clock);
      return kind;
    }
  }

  public Kinds copy() {
    var copy = new Kinds();
    copy.seen.addAll(seen);
    copy.digits = digits;
    copy.scale = scale;
    return copy;
  }

  public boolean isEmpty() {
    return seen.isEmpty();
  }

  /** Returns whether the type may have changed. */
  @CanIgnoreReturnValue
  public boolean add(Kind kind, Object value) {
    int before = digits + scale;
    if (value instanceof BigDecimal number) {
      digits = Math.max(digits, number.precision() - number.scale());
      scale = Math.max(scale, number.scale());
    }
    return seen.add(kind) || digits + scale > before;
  }

  /** Text holds whatever nothing else does. */
  public String typeName(String ifEmpty) {
    if (seen.isEmpty()) {
      return ifEmpty;
    } else if (only(Kind.FLAG) || only(Kind.BOOLEAN)) {
      return "BOOLEAN";
    } else if (only(Kind.FLAG, Kind.WHOLE, Kind.HUGE)) {
      return "BIGINT";
    } else if (only(Kind.FLAG, Kind.WHOLE, Kind.REAL)) {
      return "DOUBLE";
    } else if (only(Kind.WHOLE, Kind.HUGE, Kind.DECIMAL)) {
      int whole = only(Kind.DECIMAL) ? digits : Math.max(digits, DIGITS_OF_LONG);
      return whole + scale <= MOST_DIGITS ? "DECIMAL(38," + scale + ")" : "VARCHAR";
    } else if (only(Kind.DATE, Kind.TIMESTAMP)) {
      return only(Kind.DATE) ? "DATE" : "TIMESTAMP";
    } else if (only(Kind.INSTANT)) {
      return "TIMESTAMP WITH TIME ZONE";
    } else if (only(Kind.TIME)) {
      return "TIME";
    }
    return only(Kind.BYTES) ? "BLOB" : "VARCHAR";
  }

  /** A value that fits a type, in the form in which a {@link ForeignTable} hands it over. */
  public static Object handedOver(Object value, String typeName) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Long flag && typeName.equals("BOOLEAN")) {
      return flag != 0;
    } else if (value instanceof byte[] bytes && !typeName.equals("BLOB")) {
      return "\\x" + HexFormat.of().formatHex(bytes);
    }
    return value;
  }

  private boolean only(Kind... kinds) {
    return List.of(kinds).containsAll(seen);
  }
}

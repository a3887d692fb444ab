package dev.tufa.planner.validate;

import com.google.common.collect.ImmutableMap;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * The clock, read once. A statement is several queries to the engine, and they must agree on it.
 */
record Now(Instant instant) {
  private static final ImmutableMap<String, String> KEYWORDS =
      ImmutableMap.of(
          "current_timestamp",
          "TIMESTAMPTZ",
          "current_date",
          "DATE",
          "current_time",
          "TIMETZ",
          "localtimestamp",
          "TIMESTAMP",
          "localtime",
          "TIME");
  private static final ImmutableMap<String, String> FUNCTIONS =
      ImmutableMap.of(
          "now",
          "current_timestamp",
          "get_current_timestamp",
          "current_timestamp",
          "transaction_timestamp",
          "current_timestamp",
          "today",
          "current_date",
          "get_current_time",
          "current_time",
          "current_localtime",
          "localtime",
          "current_localtimestamp",
          "localtimestamp");

  static boolean isKeyword(SqlIdentifier name) {
    return name.isSimple()
        && !name.isComponentQuoted(0)
        && KEYWORDS.containsKey(name.getSimple().toLowerCase(Locale.ROOT));
  }

  /** The value of a keyword or a function, if it is one that reads the clock. */
  Optional<SqlNode> value(String name, SqlParserPos position) {
    String lower = name.toLowerCase(Locale.ROOT);
    var calls = new Calls(position);
    SqlNode now =
        calls.cast(calls.string(instant.truncatedTo(ChronoUnit.MICROS).toString()), "TIMESTAMPTZ");
    // The engine gets a time of day only by way of a local timestamp.
    return Optional.ofNullable(KEYWORDS.get(FUNCTIONS.getOrDefault(lower, lower)))
        .map(type -> calls.cast(type.equals("TIME") ? calls.cast(now, "TIMESTAMP") : now, type));
  }
}

package dev.tufa.planner.catalog;

import static java.util.stream.Collectors.joining;

import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Profile;
import dev.tufa.planner.engine.Table;
import java.sql.JDBCType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts what is known of a table or a column into a text, for an embedder or an LLM to read. */
public final class Summaries {
  private static final int MOST_COLUMNS = 100;
  private static final Pattern WORD =
      Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?[\\p{L}\\p{M}&&\\P{Lu}]+|\\p{N}+");

  private Summaries() {}

  /** The words of a name such as customerID or unit_price, in lower case. */
  public static List<String> words(String name) {
    return WORD.matcher(name).results().map(word -> word.group().toLowerCase(Locale.ROOT)).toList();
  }

  public static String ofTable(Table table, List<Column> columns, Optional<String> description) {
    return spaced(table.name())
        + description.map(text -> ": " + text).orElse("")
        + ". Columns: "
        + columns.stream()
            .limit(MOST_COLUMNS)
            .map(column -> spaced(column.name()))
            .collect(joining(", "));
  }

  /** Only texts are quoted, since numbers and dates say little of what a column means. */
  public static String ofColumn(
      Table table, Column column, Optional<String> description, Optional<Profile> profile) {
    return spaced(column.name())
        + " of "
        + spaced(table.name())
        + description.map(text -> ": " + text).orElse("")
        + profile
            .flatMap(known -> known.of(column.name()))
            .filter(values -> !values.samples().isEmpty() && column.jdbcType() == JDBCType.VARCHAR)
            .map(values -> ". Values: " + String.join("; ", examples(values)))
            .orElse("");
  }

  /** The common values, then the samples. */
  public static List<String> examples(Profile.Values values) {
    return Stream.concat(
            values.common().stream().map(Profile.Common::value), values.samples().stream())
        .distinct()
        .toList();
  }

  private static String spaced(String name) {
    return String.join(" ", words(name));
  }
}

package dev.tufa.jdbc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import dev.tufa.planner.Script;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of TPC-DS's query templates, whose blanks it fills in. */
final class TpcdsTemplate {
  private static final Pattern DEFINITION =
      Pattern.compile("(?i)define\\s+(\\w+)\\s*=\\s*([^;]*);");
  private static final Pattern BLANK = Pattern.compile("\\[(\\w+)(?:\\.(\\d+))? ?]");
  private static final Pattern COLUMN = Pattern.compile("\\b[a-z]{1,3}_[a-z_]+\\b");
  private static final Pattern NUMBER = Pattern.compile("(?:ulist\\()?random\\((-?\\d+),(\\d+),.*");
  private static final Pattern CHOICE = Pattern.compile("\\{\"([^\"]*)\"");
  private static final Pattern DATE = Pattern.compile("date\\(\\[YEAR]\\+\"([-\\d]+)\".*");

  /** Small tables have few of the values that these blanks can take, so they come from the data. */
  private static final Pattern SCARCE = Pattern.compile("ZIP|MANUFACT.*|IMID|GMT|NAME");

  private final Map<String, String> definitions = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final String text;

  TpcdsTemplate(int number) throws IOException {
    String template =
        Resources.toString(
                Resources.getResource("query_templates/query" + number + ".tpl"), ISO_8859_1)
            .replaceAll("--.*", "");
    DEFINITION
        .matcher(template)
        .results()
        .forEach(found -> definitions.put(found.group(1), found.group(2).strip()));
    text =
        DEFINITION
            .matcher(template)
            .replaceAll("")
            .replaceAll("\\[_LIMIT[AB]]", "")
            .replace("[_LIMITC]", "limit [_LIMIT]")
            // DuckDB refuses DB2's durations, two bare aliases and a misnamed column.
            .replaceAll("([-+]) +(\\d+) days", "$1 interval $2 days")
            .replaceAll("\\) (returns|at)\\b", ") as \"$1\"")
            .replaceAll("c_last_review_date\\b", "$0_sk")
            .replaceAll("(store|company)_name = '[a-z]+'", "$1_name = '[NAME]'");
  }

  /**
   * The template's statements. Numbers and choices are drawn as it says. A value that the kit draws
   * from lists of its own is one that the nearest column has.
   *
   * @param values a column's values, commonest first; none for a name that is no column
   */
  List<String> statements(int draw, Function<String, List<String>> values) {
    Map<String, String> filled = new HashMap<>();
    Multiset<String> taken = HashMultiset.create();
    return Script.statements(
        BLANK
            .matcher(text)
            .replaceAll(
                blank -> {
                  String name = blank.group(1).toUpperCase(Locale.ROOT);
                  int index = Integer.parseInt(requireNonNullElse(blank.group(2), "1"));
                  Supplier<String> fromData =
                      () -> {
                        String column =
                            Streams.findLast(
                                    COLUMN
                                        .matcher(text)
                                        .region(0, blank.start())
                                        .results()
                                        .map(MatchResult::group)
                                        .filter(word -> !values.apply(word).isEmpty()))
                                .orElseThrow();
                        List<String> known = values.apply(column);
                        return known.get((draw + taken.add(column, 1)) % known.size());
                      };
                  return Matcher.quoteReplacement(
                      filled.computeIfAbsent(
                          name + index, unused -> drawn(name, index, draw).orElseGet(fromData)));
                }));
  }

  private Optional<String> drawn(String name, int index, int draw) {
    if (SCARCE.matcher(name).matches()) {
      return Optional.empty();
    }
    String definition = definitions.get(name);
    var random = new SplittableRandom(31L * name.hashCode() + draw);
    Matcher number = NUMBER.matcher(definition.replace(" ", ""));
    Matcher date = DATE.matcher(definition);
    if (definition.matches("\\d+")) {
      return Optional.of(definition);
    } else if (definition.startsWith("text")) {
      List<MatchResult> choices = CHOICE.matcher(definition).results().toList();
      return Optional.of(choices.get(draw % choices.size()).group(1));
    } else if (date.matches()) {
      return drawn("YEAR", 1, draw).map(year -> year + date.group(1));
    } else if (number.matches()) {
      return Optional.of(
          Integer.toString(
              random
                  .ints(Integer.parseInt(number.group(1)), Integer.parseInt(number.group(2)) + 1)
                  .distinct()
                  .skip(index - 1L)
                  .findFirst()
                  .orElseThrow()));
    }
    return Optional.empty();
  }
}

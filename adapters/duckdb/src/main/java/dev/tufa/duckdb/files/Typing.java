package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.tufa.core.Names;
import dev.tufa.duckdb.sql.Spelling;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives columns of texts their types.
 *
 * @param continental whether a decimal comma is as likely as a point, as between semicolons
 * @param pointed the columns that are known to have decimal points
 */
record Typing(FileJob job, Options options, boolean continental, Set<Integer> pointed) {
  /** The surveyed grid as a table. A column with neither a name nor a value is left out. */
  String table(Survey first, Header header) {
    List<String> names = header.names(first.grid().width());
    Survey survey =
        first.totalRows() && options.is("totals", "skip")
            ? Survey.of(job, first.grid().without(Survey.TOTAL), Notation.ALL)
            : first;
    if (survey.totalRows() && options.get("totals").isEmpty()) {
      refuseTotals(survey, names);
    }
    List<String> values = values(survey, names, i -> "c" + i);
    Grid grid = survey.blankRows() ? survey.grid().without(survey.grid().blank()) : survey.grid();
    return IntStream.range(0, grid.width())
        .filter(i -> header.line().has(i) || survey.filled().get(i))
        .mapToObj(i -> values.get(i) + " AS " + Names.quoted(names.get(i)))
        .collect(joining(", ", "(SELECT ", " FROM " + grid.sql() + ")"));
  }

  /** The SQL of each column's value, given that of its text. */
  List<String> values(Survey survey, List<String> names, IntFunction<String> cells) {
    Set<String> texts = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    options
        .get("text")
        .ifPresent(given -> Splitter.on(',').trimResults().split(given).forEach(texts::add));
    List<List<Notation>> choices =
        IntStream.range(0, names.size())
            .mapToObj(
                i -> texts.contains(names.get(i)) ? List.<Notation>of() : survey.fitting().get(i))
            .map(Typing::rivals)
            .toList();
    // A column that can be read in only one way shows the custom of the whole file.
    Set<Convention> shown = EnumSet.noneOf(Convention.class);
    choices.stream()
        .filter(each -> each.size() == 1)
        .forEach(each -> each.get(0).convention().ifPresent(shown::add));
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                value(
                    survey.grid(),
                    i,
                    names.get(i),
                    allowed(i, choices.get(i)),
                    shown,
                    cells.apply(i)))
        .toList();
  }

  /** The best notation, and after it the best of the rival convention if that fits too. */
  private static List<Notation> rivals(List<Notation> fitting) {
    if (fitting.isEmpty()) {
      return fitting;
    }
    Optional<Convention> rival = fitting.get(0).convention().map(Convention::rival);
    return Stream.concat(
            Stream.of(fitting.get(0)),
            fitting.stream()
                .filter(other -> rival.isPresent() && other.convention().equals(rival))
                .limit(1))
        .toList();
  }

  private List<Notation> allowed(int column, List<Notation> choices) {
    return choices.stream()
        .filter(
            notation ->
                notation
                    .convention()
                    .map(
                        its ->
                            (pointed.contains(column) && notation.isNumeric())
                                ? its == Convention.POINT
                                : !options.is(its.option, its.rival().word))
                    .orElse(true))
        .toList();
  }

  private String value(
      Grid grid,
      int column,
      String name,
      List<Notation> choices,
      Set<Convention> shown,
      String cell) {
    if (choices.size() < 2) {
      return choices.isEmpty() ? cell : choices.get(0).read(cell);
    }
    Notation one = choices.get(0);
    Notation other = choices.get(1);
    List<List<String>> witness =
        job.rows(
            "SELECT trim(c%1$d), (%2$s)::VARCHAR, (%3$s)::VARCHAR FROM %4$s WHERE %2$s <> %3$s LIMIT 1"
                .formatted(column, one.read("c" + column), other.read("c" + column), grid.sql()));
    if (witness.isEmpty()) {
      return one.read(cell);
    }
    List<String> texts = witness.get(0);
    Convention first = one.convention().orElseThrow();
    boolean usuallyPoint = one.isNumeric() && !continental && texts.get(0).contains(".");
    Set<Convention> likely = EnumSet.of(first, first.rival());
    likely.retainAll(shown);
    if (usuallyPoint) {
      likely.add(Convention.POINT);
    }
    if (likely.size() == 1) {
      return (likely.contains(first) ? one : other).read(cell);
    }
    // Only a query that uses the column fails.
    String doubt =
        "In the column '%s' of %s, %s could be %s or %s. %s"
            .formatted(
                name,
                job.file().getFileName(),
                texts.get(0),
                texts.get(1),
                texts.get(2),
                options.advice(first.option, first.word, first.rival().word));
    return "CAST(CASE WHEN %s IS NOT NULL THEN error(%s) END AS %s)"
        .formatted(cell, Spelling.string(doubt), one.isNumeric() ? "DOUBLE" : one.type());
  }

  /** A row that adds up the others would double each sum, but it may be meant as data. */
  private void refuseTotals(Survey survey, List<String> names) {
    for (int i = 0; i < names.size(); i++) {
      for (Notation notation : rivals(survey.fitting().get(i))) {
        if (notation.isNumeric() && addsUp(survey.grid(), notation.read("c" + i))) {
          throw FileJob.refusal(
              "It has a row of totals, which would count twice in a sum of '%s'. %s"
                  .formatted(names.get(i), options.advice("totals", "skip", "keep")));
        }
      }
    }
  }

  private boolean addsUp(Grid grid, String number) {
    return job.rows(
            """
            SELECT count(n) FILTER (NOT total) > 1 AND len(list_filter(
              [min(n) FILTER (total), max(n) FILTER (total), sum(n) FILTER (total)],
              lambda t: t <> 0 AND abs(t - any_value(rest)) <= 1e-4 * abs(t))) > 0
            FROM (SELECT *, sum(n) FILTER (NOT total) OVER () AS rest
              FROM (SELECT (%s)::DOUBLE AS n, %s IS TRUE AS total FROM %s))
            """
                .formatted(number, Survey.TOTAL, grid.sql()))
        .equals(List.of(List.of("true")));
  }
}

package dev.tufa.duckdb.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a reading of all of a grid has shown.
 *
 * @param fitting for each column, notations that fit all its values, the best first
 * @param filled for each column, whether it has any value
 * @param blankRows whether some row has none
 * @param totalRows whether some row is called a total
 */
record Survey(
    Grid grid,
    List<List<Notation>> fitting,
    List<Boolean> filled,
    boolean blankRows,
    boolean totalRows) {
  static final String TOTAL =
      "regexp_full_match(c0, '(?i)\\s*((grand |sub)?totals?|sum|summe|gesamt):?\\s*')";

  /** The first rows suggest the notations, so that few are tried on all rows. */
  static Survey of(FileJob job, Grid grid, List<Notation> notations) {
    List<List<String>> sample =
        job.rows(
            "SELECT left(trim(COLUMNS(*)), 60) FROM %s LIMIT %d"
                .formatted(grid.sql(), Dialect.SAMPLE_ROWS));
    List<List<Notation>> likely = new ArrayList<>();
    List<List<Notation>> spare = new ArrayList<>();
    for (int i = 0; i < grid.width(); i++) {
      List<Notation> possible = possible(sample, i, notations);
      boolean plain = !possible.isEmpty() && possible.get(0).convention().isEmpty();
      likely.add(plain ? possible.subList(0, 1) : possible);
      spare.add(plain ? possible.subList(1, possible.size()) : List.of());
    }
    List<String> facts = new ArrayList<>(List.of(grid.blank(), TOTAL));
    IntStream.range(0, grid.width()).forEach(i -> facts.add(Notation.value("c" + i) + " NOTNULL"));
    Set<String> found = found(job, grid, facts, likely);
    List<Boolean> filled = facts.stream().skip(2).map(found::contains).toList();
    for (int i = 0; i < grid.width(); i++) {
      if (!filled.get(i) || !fitting(i, likely, found).isEmpty()) {
        spare.set(i, List.of());
      }
    }
    found.addAll(found(job, grid, List.of(), spare));
    return new Survey(
        grid,
        IntStream.range(0, grid.width())
            .mapToObj(
                i ->
                    filled.get(i)
                        ? fitting(i, spare.get(i).isEmpty() ? likely : spare, found)
                        : List.<Notation>of())
            .toList(),
        filled,
        found.contains(grid.blank()),
        found.contains(TOTAL));
  }

  private static List<Notation> possible(
      List<List<String>> sample, int column, List<Notation> notations) {
    return notations.stream()
        .filter(
            notation ->
                sample.stream()
                    .map(row -> row.get(column))
                    .allMatch(value -> value.isEmpty() || notation.fits(value)))
        .toList();
  }

  private static List<Notation> fitting(int column, List<List<Notation>> tried, Set<String> found) {
    return tried.get(column).stream()
        .filter(notation -> !found.contains(notation.misfit("c" + column)))
        .toList();
  }

  /** Those of the facts, and of the notations' misfits, that hold for some row. */
  private static Set<String> found(
      FileJob job, Grid grid, List<String> facts, List<List<Notation>> notations) {
    List<String> conditions = new ArrayList<>(facts);
    for (int i = 0; i < notations.size(); i++) {
      for (Notation notation : notations.get(i)) {
        conditions.add(notation.misfit("c" + i));
      }
    }
    Set<String> found = new HashSet<>();
    if (!conditions.isEmpty()) {
      List<String> answers =
          job.rows(
                  conditions.stream()
                      .map(condition -> "bool_or(" + condition + ")")
                      .collect(joining(", ", "SELECT ", " FROM " + grid.sql())))
              .get(0);
      IntStream.range(0, conditions.size())
          .filter(i -> answers.get(i).equals("true"))
          .forEach(i -> found.add(conditions.get(i)));
    }
    return found;
  }
}

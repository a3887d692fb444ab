package dev.tufa.operators.join;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The pairs of neighbours that have not been asked about. A row with many matches is given more.
 */
final class Candidates {
  static final int FIRST_REACH = 10;

  /** A row keeps at least so many neighbours of each kind for each match. */
  private static final int REACH_PER_MATCH = 3;

  private final Neighbourhood rows;
  private final List<Row> lefts = new ArrayList<>();
  private final List<Row> rights;
  private final List<Candidate> open = new ArrayList<>();
  private final List<Row> changed = new ArrayList<>();

  Candidates(Neighbourhood rows) {
    this.rows = rows;
    this.rights = rows.symmetric() ? lefts : new ArrayList<>();
    fill(lefts, rows.lefts());
  }

  /** The candidates still to be asked about. The caller removes those that it is done with. */
  List<Candidate> open() {
    int measured = open.size();
    widen(true);
    if (rows.mutual()) {
      widen(false);
    }
    addRelatives();
    Cores.forEach(open.subList(measured, open.size()), rows::measure);
    Cores.forEach(changed, Row::rank);
    changed.clear();
    return open;
  }

  private void widen(boolean ofLefts) {
    List<Row> wanting =
        (ofLefts ? lefts : rights).stream().filter(row -> row.reach <= needed(row)).toList();
    wanting.forEach(row -> row.reach = Math.max(FIRST_REACH, 2 * needed(row)));
    int[][] found = rows.nearest(ofLefts, wanting);
    fill(rights, rows.rights());
    for (int at = 0; at < found.length; at++) {
      Row row = wanting.get(at);
      int[] met = row.met();
      for (int number : found[at]) {
        Row other = (ofLefts ? rights : lefts).get(number);
        if (other != row && Arrays.binarySearch(met, number) < 0) {
          boolean onLeft = rows.symmetric() ? row.number < number : ofLefts;
          add(onLeft ? row : other, onLeft ? other : row);
        }
      }
    }
  }

  /** Within one side the aim is groups, which need only a few of a row's matches. */
  private int needed(Row row) {
    return rows.symmetric() ? 0 : row.matches * REACH_PER_MATCH;
  }

  /** Bounded by the row's reach, since a chain of matches can make one family of all rows. */
  private void addRelatives() {
    for (Row row : lefts) {
      List<Row> family = row.family == null ? List.of() : row.family.rights;
      int count = Math.min(family.size(), row.reach);
      if (count > row.matches && count != row.relatives) {
        row.relatives = count;
        int[] met = row.met();
        for (Row other : family.subList(0, count)) {
          if (Arrays.binarySearch(met, other.number) < 0
              && rows.mayMatch(row.number, other.number)) {
            add(row, other);
          }
        }
      }
    }
  }

  private void add(Row left, Row right) {
    var candidate = new Candidate(left, right);
    open.add(candidate);
    add(left, candidate);
    add(right, candidate);
  }

  private void add(Row row, Candidate candidate) {
    row.candidates.add(candidate);
    if (!row.changed) {
      row.changed = true;
      changed.add(row);
    }
  }

  private static void fill(List<Row> side, int size) {
    IntStream.range(side.size(), size).mapToObj(Row::new).forEach(side::add);
  }
}

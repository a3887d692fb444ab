package dev.tufa.operators.join;

import dev.tufa.core.meter.Progress;
import dev.tufa.operators.StatementContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The pairs of neighbours that have not been asked about. A row with many matches is given more.
 */
final class Candidates implements AutoCloseable {
  private static final int FIRST_REACH = 10;

  /** A row keeps at least so many neighbours of each kind for each match. */
  private static final int REACH_PER_MATCH = 3;

  private final StatementContext context;
  private final Space space;
  private final Likeness likeness;
  private final Row[] lefts;
  private final Row[] rights;
  private final Neighbours ofLeft;
  private final Neighbours ofRight;
  private final List<Candidate> open = new ArrayList<>();

  Candidates(StatementContext context, Space space) {
    this.context = context;
    this.space = space;
    likeness = new Likeness(context, space);
    lefts = rows(space.left);
    rights = space.symmetric() ? lefts : rows(space.right);
    ofLeft = new Neighbours(likeness, space.left, space.right, context);
    ofRight =
        space.symmetric() ? ofLeft : new Neighbours(likeness, space.right, space.left, context);
  }

  /** The candidates still to be asked about. The caller removes those that it is done with. */
  List<Candidate> open() {
    Set<Row> changed = new HashSet<>();
    widen(lefts, rights, ofLeft, changed);
    widen(rights, lefts, ofRight, changed);
    addRelatives(changed);
    changed.forEach(Row::rank);
    return open;
  }

  @Override
  public void close() {
    ofLeft.close();
    ofRight.close();
  }

  private void widen(Row[] rows, Row[] others, Neighbours neighbours, Set<Row> changed) {
    for (Row row : rows) {
      // Within one side the aim is groups, which need only a few of a row's matches.
      int needed = space.symmetric() ? 0 : row.matches * REACH_PER_MATCH;
      if (row.reach > needed) {
        continue;
      }
      if (row.reach == 0) {
        context
            .progress()
            .update(
                new Progress.Step(
                    "Finding neighbours", row.number + 1, rows.length, Progress.Unit.TEXTS));
      }
      row.reach = Math.max(FIRST_REACH, 2 * needed);
      Set<Row> met = row.met();
      for (int number : neighbours.of(row.number, row.reach)) {
        Row other = others[number];
        if (other != row && met.add(other)) {
          boolean onLeft = space.symmetric() ? row.number < number : rows == lefts;
          add(onLeft ? row : other, onLeft ? other : row, changed);
        }
      }
    }
  }

  /** Bounded by the row's reach, since a chain of matches can make one family of all rows. */
  private void addRelatives(Set<Row> changed) {
    for (Row row : lefts) {
      List<Row> family = row.family == null ? List.of() : row.family.rights;
      int count = Math.min(family.size(), row.reach);
      if (count > row.matches && count != row.relatives) {
        row.relatives = count;
        Set<Row> met = row.met();
        for (Row other : family.subList(0, count)) {
          if (!met.contains(other) && space.left.mayMatch(row.number, other.number)) {
            add(row, other, changed);
          }
        }
      }
    }
  }

  private void add(Row left, Row right, Set<Row> changed) {
    var candidate =
        new Candidate(left, right, likeness, ofLeft.text(left.number), ofRight.text(right.number));
    left.add(candidate);
    right.add(candidate);
    open.add(candidate);
    changed.add(left);
    changed.add(right);
  }

  private static Row[] rows(Side side) {
    return Arrays.stream(side.rows()).mapToObj(Row::new).toArray(Row[]::new);
  }
}

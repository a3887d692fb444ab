package dev.tufa.operators.join;

import com.google.common.collect.Lists;
import dev.tufa.core.meter.Progress;
import dev.tufa.cost.PairSearches;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.index.Indexes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The pairs of neighbours that have not been asked about. A row with many matches is given more.
 */
final class Candidates implements AutoCloseable {
  private static final int FIRST_REACH = 10;

  /** A row keeps at least so many neighbours of each kind for each match. */
  private static final int REACH_PER_MATCH = 3;

  /** Progress is reported after so many rows. */
  private static final int ROWS_AT_ONCE = 2_000;

  private final StatementContext context;
  private final Space space;
  private final Likeness likeness;
  private final Row[] lefts;
  private final Row[] rights;
  private final Neighbours ofLeft;
  private final Neighbours ofRight;
  private final List<Candidate> open = new ArrayList<>();
  private final List<Row> changed = new ArrayList<>();
  private boolean indexed;

  Candidates(StatementContext statement, Space space) {
    this.context = withEmbedder(statement, space);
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
    if (!indexed) {
      indexed = true;
      context.progress().update(step(0, lefts.length));
      ofLeft.index();
      ofRight.index();
    }
    int measured = open.size();
    widen(lefts, rights, ofLeft);
    widen(rights, lefts, ofRight);
    addRelatives();
    Cores.forEach(open.subList(measured, open.size()), this::measure);
    Cores.forEach(changed, Row::rank);
    changed.clear();
    return open;
  }

  @Override
  public void close() {
    ofLeft.close();
    ofRight.close();
  }

  private void widen(Row[] rows, Row[] others, Neighbours neighbours) {
    List<Row> wanting = Arrays.stream(rows).filter(row -> row.reach <= needed(row)).toList();
    for (List<Row> part : Lists.partition(wanting, ROWS_AT_ONCE)) {
      if (part.get(0).reach == 0) {
        context.progress().update(step(part.get(0).number, rows.length));
      }
      part.forEach(row -> row.reach = Math.max(FIRST_REACH, 2 * needed(row)));
      int[][] found = new int[part.size()][];
      Cores.forEach(
          found.length, at -> found[at] = neighbours.of(part.get(at).number, part.get(at).reach));
      for (int at = 0; at < found.length; at++) {
        Row row = part.get(at);
        int[] met = row.met();
        for (int number : found[at]) {
          Row other = others[number];
          if (other != row && Arrays.binarySearch(met, number) < 0) {
            boolean onLeft = space.symmetric() ? row.number < number : rows == lefts;
            add(onLeft ? row : other, onLeft ? other : row);
          }
        }
      }
    }
  }

  /** Within one side the aim is groups, which need only a few of a row's matches. */
  private int needed(Row row) {
    return space.symmetric() ? 0 : row.matches * REACH_PER_MATCH;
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
              && space.left.mayMatch(row.number, other.number)) {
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

  private void measure(Candidate candidate) {
    context.cancellation().check();
    candidate.measure(
        likeness, ofLeft.text(candidate.left.number), ofRight.text(candidate.right.number));
  }

  /**
   * A saved index is of the fine vectors. No cache counts, so that a rerun takes the same steps.
   */
  private static StatementContext withEmbedder(StatementContext context, Space space) {
    List<Side> sides = Stream.of(space.left, space.right).distinct().toList();
    var saved = new Indexes(context);
    boolean rough =
        PairSearches.embedsRoughly(sides.stream().mapToInt(side -> side.texts().size()).sum())
            && sides.stream().allMatch(side -> saved.find(side.texts()).isEmpty());
    return rough ? context.with(context.embedder().rough()) : context;
  }

  private static Progress.Step step(int done, int rows) {
    return new Progress.Step("Finding neighbours", done, rows, Progress.Unit.TEXTS);
  }

  private static Row[] rows(Side side) {
    return Arrays.stream(side.rows()).mapToObj(Row::new).toArray(Row[]::new);
  }
}

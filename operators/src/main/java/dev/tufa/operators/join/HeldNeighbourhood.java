package dev.tufa.operators.join;

import dev.tufa.core.meter.Progress;
import dev.tufa.cost.PairSearches;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.index.Indexes;
import java.util.List;
import java.util.stream.Stream;

/** All the rows of a space, embedded and indexed in this process. */
final class HeldNeighbourhood implements Neighbourhood {
  /** Progress is reported after so many rows. */
  private static final int ROWS_AT_ONCE = 2_000;

  private final StatementContext context;
  private final Space space;
  private final Likeness likeness;
  private final Neighbours ofLeft;
  private final Neighbours ofRight;
  private boolean indexed;

  HeldNeighbourhood(StatementContext statement, Space space) {
    this.context = withEmbedder(statement, space);
    this.space = space;
    likeness = new Likeness(context, space);
    ofLeft = new Neighbours(likeness, space.left, space.right, context);
    ofRight =
        space.symmetric() ? ofLeft : new Neighbours(likeness, space.right, space.left, context);
  }

  @Override
  public int lefts() {
    return space.left.size();
  }

  @Override
  public int rights() {
    return space.right.size();
  }

  @Override
  public boolean symmetric() {
    return space.symmetric();
  }

  @Override
  public boolean mutual() {
    return true;
  }

  @Override
  public int[][] nearest(boolean onLeft, List<Row> rows) {
    if (!indexed) {
      indexed = true;
      context.progress().update(step(0, lefts()));
      ofLeft.index();
      ofRight.index();
    }
    Neighbours neighbours = onLeft ? ofLeft : ofRight;
    int[][] found = new int[rows.size()][];
    for (int from = 0; from < found.length; from += ROWS_AT_ONCE) {
      int start = from;
      if (rows.get(start).matches == 0) {
        context.progress().update(step(start, found.length));
      }
      Cores.forEach(
          Math.min(ROWS_AT_ONCE, found.length - start),
          at -> {
            Row row = rows.get(start + at);
            found[start + at] = neighbours.of(row.number, row.reach);
          });
    }
    return found;
  }

  @Override
  public boolean mayMatch(int left, int right) {
    return space.left.mayMatch(left, right);
  }

  @Override
  public void measure(Candidate candidate) {
    context.cancellation().check();
    int text = ofLeft.text(candidate.left.number);
    int other = ofRight.text(candidate.right.number);
    candidate.measure(
        likeness.meaning(text, other), likeness.grams(), text, likeness.grams(), other);
  }

  @Override
  public long pair(int left, int right) {
    return space.pair(left, right);
  }

  @Override
  public void close() {
    ofLeft.close();
    ofRight.close();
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

  static Progress.Step step(int done, int rows) {
    return new Progress.Step("Finding neighbours", done, rows, Progress.Unit.TEXTS);
  }
}

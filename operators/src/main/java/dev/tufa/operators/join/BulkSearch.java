package dev.tufa.operators.join;

import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs the {@link Search} over a join whose sides stay with the workers, a window at a time.
 *
 * <p>The smaller side's rows look for neighbours, since they are the likelier to have a match. If
 * each turns out to have many in a far larger side, that side's rows look instead: they have few.
 */
final class BulkSearch {
  /** A side is far larger if it has so many rows for each of the other's. */
  private static final int FAR_LARGER = 2;

  private final StatementContext context;
  private final Painter painter;
  private final Supplier<JoinGoal> goals;

  private BulkSearch(StatementContext context, Painter painter, Supplier<JoinGoal> goals) {
    this.context = context;
    this.painter = painter;
    this.goals = goals;
  }

  /** The listener hears of each left row that has a match. */
  static void run(
      StatementContext context,
      BulkSpace covered,
      Supplier<JoinGoal> goals,
      Consumer<Page.Row> listener) {
    BulkSpace space = covered.left().size() <= covered.right().size() ? covered : covered.mirror();
    Function<BulkSpace, BiConsumer<Page.Row, Page.Row>> heard =
        view ->
            (left, right) -> listener.accept(view.mirrored() == covered.mirrored() ? left : right);
    var painter = new Painter(context, space);
    var search = new BulkSearch(context, painter, goals);
    try (Bulk<Portraits> fewer = painter.paint(context, space.left());
        Bulk<Portraits> more = painter.paint(context, space.right())) {
      boolean mayTurn = space.right().size() > (long) FAR_LARGER * space.left().size();
      if (!search.pass(space, fewer, more, mayTurn, heard.apply(space))) {
        search.pass(space.mirror(), more, fewer, false, heard.apply(space.mirror()));
      }
    }
  }

  /** Says whether it came to the end. If it may turn, it stops after a crowded window. */
  private boolean pass(
      BulkSpace space,
      Bulk<Portraits> lefts,
      Bulk<Portraits> rights,
      boolean mayTurn,
      BiConsumer<Page.Row, Page.Row> listener) {
    JoinGoal goal = goals.get();
    var score = new PairScore();
    int size = space.left().size();
    int length = space.left().window();
    try (Bulk<Shard> shards = index(rights, painter)) {
      var others = new Window.Others(painter, rights, shards);
      for (int start = 0, seen = 0; seen < size; start += length) {
        context.cancellation().check();
        context.progress().update(HeldNeighbourhood.step(seen, size));
        Portraits own = Portraits.gather(lefts, Portraits.Numbers.between(start, start + length));
        goal.cover((double) seen / size, (double) (seen + own.size()) / size);
        seen += own.size();
        // Enough to give each row more neighbours once, or a few rows very many.
        long spare = Math.max(length, 2L * Candidates.FIRST_REACH * own.size());
        var window = new Window(space, own, others, mayTurn ? spare : Long.MAX_VALUE, listener);
        new Search(window, space.verdicts(), score).run(goal);
        score.thin();
        if (window.crowded()) {
          return false;
        }
      }
    }
    return true;
  }

  private static Bulk<Shard> index(Bulk<Portraits> side, Painter painter) {
    return side.map(portraits -> new Shard(portraits, painter));
  }
}

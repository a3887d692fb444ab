package dev.tufa.operators.score;

import dev.tufa.core.Fingerprint;
import dev.tufa.operators.audit.RankAudit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Asks about the most promising texts until they stop beating the bar, and then proves from random
 * draws that few others would. Its course depends only on its salt, on what the board knew at the
 * start and on the answers, so that a stopped search can be replayed without choosing new draws.
 */
final class Search {
  private static final int FIRST_RANDOM = 30;
  private static final int SMALLEST_BATCH = 25;
  private static final double GROWTH = 0.15;

  /** So many promising texts must have been all but fruitless before the search rests. */
  private static final int PATIENCE = 100;

  /** The LLM, as the search sees it. */
  interface Source {
    /**
     * The merits of these texts, in order.
     *
     * @param later about how many more texts are likely to be asked about after them
     */
    double[] ask(int[] texts, long later);
  }

  /** Draws unknown texts in proportion to their weights. */
  interface Urn {
    int[] draw(int count, Fingerprint ticket);
  }

  private final Leaderboard board;
  private final Urn urn;
  private final Source source;
  private final Function<Leaderboard, int[]> ranking;
  private final Outranked promise;
  private final RankAudit audit;
  private final Fingerprint salt;

  /** For each text that the ranking chose, in order, whether it beat the bar of its time. */
  private final List<Boolean> fruitful = new ArrayList<>();

  /** The ranking lists the texts that a board does not know, the most promising first. */
  Search(
      Leaderboard board,
      Urn urn,
      Source source,
      Function<Leaderboard, int[]> ranking,
      Outranked promise,
      double risk,
      Fingerprint salt) {
    this.board = board;
    this.urn = urn;
    this.source = source;
    this.ranking = ranking;
    this.promise = promise;
    this.audit = new RankAudit(promise.rows(), risk);
    this.salt = salt;
  }

  void run() {
    if (!board.unbeatable() && board.known().cardinality() < FIRST_RANDOM) {
      ask(random(FIRST_RANDOM));
    }
    boolean surprised = false;
    while (!board.unbeatable()) {
      if (surprised || board.bar() == Leaderboard.UNSCORED || !dry()) {
        askPromising();
        surprised = false;
      } else if (drawsNeeded() > 0) {
        surprised = draw();
      } else {
        return;
      }
    }
  }

  private void askPromising() {
    int[] ranked = ranking.apply(board);
    int[] batch = Arrays.copyOf(ranked, Math.min(ranked.length, batchSize()));
    double bar = board.bar();
    ask(batch);
    Arrays.stream(batch).forEach(text -> fruitful.add(board.merit(text) > bar));
  }

  /** Whether even the promising texts beat the bar no more often than the promise lets any. */
  private boolean dry() {
    if (fruitful.size() < PATIENCE) {
      return false;
    }
    List<Boolean> recent = fruitful.subList(fruitful.size() - PATIENCE, fruitful.size());
    return Collections.frequency(recent, true) <= PATIENCE * promise.rows() / board.pool();
  }

  /** Returns whether a draw beat the bar, which gives the ranking something to learn. */
  private boolean draw() {
    int[] batch =
        random((int) Math.min(Math.max(drawsNeeded(), SMALLEST_BATCH / 2), 2L * batchSize()));
    double bar = board.bar();
    double pool = board.pool();
    ask(batch);
    for (int text : batch) {
      audit.add(pool, board.merit(text));
      pool -= board.weight(text);
    }
    return Arrays.stream(batch).anyMatch(text -> board.merit(text) > bar);
  }

  /** About how many draws the promise needs if none of them beats the bar. */
  private long drawsNeeded() {
    double shortfall = promise.proved() ? audit.shortfall(board.bar(), board.pool()) : 0;
    if (shortfall == 0) {
      return 0;
    }
    int left = board.left();
    return (long)
        Math.ceil(-left * StrictMath.expm1(-shortfall * board.pool() / promise.rows() / left));
  }

  private void ask(int[] texts) {
    board.putAll(texts, source.ask(texts, Math.max(0, drawsNeeded() - texts.length)));
  }

  /** The known texts only grow, so no ticket comes twice. */
  private int[] random(int count) {
    Fingerprint ticket = salt.then(Fingerprint.of(Arrays.toString(board.known().toLongArray())));
    return urn.draw(count, ticket);
  }

  private int batchSize() {
    return Math.max(SMALLEST_BATCH, (int) (GROWTH * fruitful.size()));
  }
}

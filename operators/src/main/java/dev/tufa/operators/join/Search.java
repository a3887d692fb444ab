package dev.tufa.operators.join;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Lottery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/** Asks about neighbours, the likeliest matches first, until matches have become too rare. */
public final class Search {
  /** What the search is for. */
  public interface Goal {
    /** The share of matches among the pairs asked, below which asking is no longer worth it. */
    double leastYield();

    /** Whether the pair's answer could still change anything. */
    default boolean wants(long pair) {
      return true;
    }

    /** Hears of the matches of a batch, the likeliest first. */
    void found(long[] pairs);
  }

  private static final int LEAST_BATCH = 50;

  /** A batch is this share of all that was asked before it. */
  private static final double GROWTH = 0.12;

  /** The yield is judged over enough pairs to hold so many matches at the least yield. */
  private static final double EXPECTED = 3;

  private static final Errand ERRAND =
      new Errand("Asking about the likeliest pairs", "The figure is rough this early on.");

  private final Space space;
  private final Verdicts verdicts;
  private final Candidates candidates;
  private final PairScore score = new PairScore();

  /** Which of the pairs asked so far matched, in order. */
  private final BitSet history = new BitSet();

  private int asked;

  public Search(StatementContext context, Space space, Verdicts verdicts) {
    this.space = space;
    this.verdicts = verdicts;
    this.candidates = new Candidates(context, space);
  }

  /** What a search aims at when no audit follows: the higher the recall, the longer it goes on. */
  public static double yieldFor(double recall) {
    return 0.4 * (1 - recall);
  }

  public void run(Goal goal) {
    try (candidates) {
      search(goal);
    }
  }

  private void search(Goal goal) {
    while (!dry(goal.leastYield())) {
      List<Candidate> open = candidates.open();
      open.removeIf(candidate -> !goal.wants(pair(candidate)));
      if (open.isEmpty()) {
        return;
      }
      List<Candidate> batch = choose(open);
      open.removeIf(new HashSet<>(batch)::contains);
      verdicts.ask(batch.stream().mapToLong(this::pair), ERRAND);
      learn(batch);
      goal.found(batch.stream().mapToLong(this::pair).filter(verdicts::confirmed).toArray());
    }
  }

  private boolean dry(double leastYield) {
    // More than two batches, so that the score has had the chance to turn to other pairs.
    double window = Math.max(EXPECTED / leastYield, Math.max(3 * LEAST_BATCH, 2 * GROWTH * asked));
    return asked >= window
        && history.get(asked - (int) window, asked).cardinality() < leastYield * window;
  }

  /** A row gets one pair more than it has matches: its first answer may make the rest needless. */
  private List<Candidate> choose(List<Candidate> open) {
    int size = (int) Math.max(LEAST_BATCH, GROWTH * asked);
    double[] scores = open.stream().mapToDouble(score::of).toArray();
    int[] likeliest =
        Neighbours.best(IntStream.range(0, scores.length).toArray(), 4 * size, at -> scores[at]);
    double top = Arrays.stream(scores).max().orElseThrow();
    Multiset<Row> taken = HashMultiset.create();
    List<Candidate> batch = new ArrayList<>();
    for (int at : Lottery.ascending(likeliest, each -> top - scores[each])) {
      Candidate candidate = open.get(at);
      if (batch.size() < size
          && hasRoom(candidate.left, taken)
          && hasRoom(candidate.right, taken)) {
        batch.add(candidate);
        taken.add(candidate.left);
        taken.add(candidate.right);
      }
    }
    return batch;
  }

  private static boolean hasRoom(Row row, Multiset<Row> taken) {
    return taken.count(row) <= row.matches + row.misses / 2;
  }

  private void learn(List<Candidate> batch) {
    batch.forEach(candidate -> score.add(candidate, verdicts.confirmed(pair(candidate))));
    for (Candidate candidate : batch) {
      boolean match = verdicts.confirmed(pair(candidate));
      candidate.left.learn(candidate, match);
      candidate.right.learn(candidate, match);
      if (match && !space.symmetric()) {
        Family.link(candidate.left, candidate.right);
      }
      history.set(asked++, match);
    }
    score.fit();
  }

  private long pair(Candidate candidate) {
    return space.pair(candidate.left.number, candidate.right.number);
  }
}

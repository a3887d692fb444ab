package dev.tufa.operators.join;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.primitives.Floats;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Lottery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/** Asks about neighbours, the likeliest matches first, until matches have become too rare. */
public final class Search {
  /** What the search is for. */
  public interface Goal {
    /** The share of matches among the pairs asked, below which asking is no longer worth it. */
    double leastYield();

    /** How many fruitless pairs end this search, if so many would end that of a whole join. */
    default double drySpell(double pairs) {
      return pairs;
    }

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

  /**
   * While matches abound, batches grow faster, up to one pair for so many rows. So a larger join
   * takes no more of them.
   */
  private static final int ROWS_PER_PAIR = 100;

  /** A batch is chosen from among so many times its size of the likeliest pairs. */
  private static final int CHOICE = 4;

  /**
   * Scoring more candidates than this for every batch would take most of the time. So they are cut
   * to a shortlist of some batches, which serves for as long as most of its pairs match.
   */
  private static final int MANY = 100_000;

  private static final int SHORTLISTED_BATCHES = 16;
  private static final double SHORTLIST_YIELD = 0.75;

  /** The yield is judged over enough pairs to hold so many matches at the least yield. */
  private static final double EXPECTED = 3;

  private static final Errand ERRAND =
      new Errand("Asking about the likeliest pairs", "The figure is rough this early on.");

  private final Neighbourhood rows;
  private final Verdicts verdicts;
  private final Candidates candidates;
  private final PairScore score;

  /** Which of the pairs asked so far matched, in order. */
  private final BitSet history = new BitSet();

  private int asked;

  public Search(StatementContext context, Space space, Verdicts verdicts) {
    this(new HeldNeighbourhood(context, space), verdicts, new PairScore());
  }

  /** It goes on teaching the score, which an earlier search may have taught. */
  Search(Neighbourhood rows, Verdicts verdicts, PairScore score) {
    this.rows = rows;
    this.verdicts = verdicts;
    this.score = score;
    this.candidates = new Candidates(rows);
  }

  /** What a search aims at when no audit follows: the higher the recall, the longer it goes on. */
  public static double yieldFor(double recall) {
    return 0.4 * (1 - recall);
  }

  public void run(Goal goal) {
    try (rows) {
      search(goal);
    }
  }

  private void search(Goal goal) {
    Predicate<Candidate> done = candidate -> candidate.chosen || !goal.wants(pair(candidate));
    List<Candidate> shortlist = new ArrayList<>();
    while (!dry(goal)) {
      shortlist.removeIf(done);
      List<Candidate> open = shortlist;
      if (shortlist.size() < CHOICE * batchSize()) {
        open = candidates.open();
        open.removeIf(done);
        shortlist.clear();
        if (open.size() > MANY) {
          shortlist.addAll(likeliest(open, SHORTLISTED_BATCHES * (int) batchSize()));
          open = shortlist;
        }
      }
      if (open.isEmpty()) {
        return;
      }
      List<Candidate> batch = choose(open);
      verdicts.ask(batch.stream().mapToLong(this::pair), ERRAND);
      learn(batch);
      long[] matches = batch.stream().mapToLong(this::pair).filter(verdicts::confirmed).toArray();
      goal.found(matches);
      if (matches.length < SHORTLIST_YIELD * batch.size()) {
        shortlist.clear();
      }
    }
  }

  private boolean dry(Goal goal) {
    double leastYield = goal.leastYield();
    // More than two batches, so that the score has had the chance to turn to other pairs.
    double window =
        Math.max(goal.drySpell(EXPECTED / leastYield), Math.max(3 * LEAST_BATCH, 2 * batchSize()));
    return asked >= window
        && history.get(asked - (int) window, asked).cardinality() < leastYield * window;
  }

  private double batchSize() {
    int fewer = Math.min(rows.lefts(), rows.rights());
    int headStart = Math.min(history.cardinality(), fewer / ROWS_PER_PAIR);
    return Math.max(Math.max(LEAST_BATCH, headStart), GROWTH * asked);
  }

  /** A row gets one pair more than it has matches: its first answer may make the rest needless. */
  private List<Candidate> choose(List<Candidate> open) {
    int size = (int) batchSize();
    Multiset<Row> taken = HashMultiset.create();
    List<Candidate> batch = new ArrayList<>();
    for (Candidate candidate : likeliest(open, CHOICE * size)) {
      if (batch.size() < size
          && hasRoom(candidate.left, taken)
          && hasRoom(candidate.right, taken)) {
        candidate.chosen = true;
        batch.add(candidate);
        taken.add(candidate.left);
        taken.add(candidate.right);
      }
    }
    return batch;
  }

  /** In order. */
  private List<Candidate> likeliest(List<Candidate> open, int count) {
    float[] scores = score.of(open);
    int[] best = Neighbours.best(scores.length, count, at -> scores[at]);
    double top = Floats.max(scores);
    return Arrays.stream(Lottery.ascending(best, at -> top - scores[at]))
        .mapToObj(open::get)
        .toList();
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
      if (match && !rows.symmetric()) {
        Family.link(candidate.left, candidate.right);
        rows.matched(candidate.left.number, candidate.right.number);
      }
      history.set(asked++, match);
    }
    score.fit();
  }

  private long pair(Candidate candidate) {
    return rows.pair(candidate.left.number, candidate.right.number);
  }
}

package dev.tufa.operators.join;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of either side during a search: its candidates, and how those that were asked turned out.
 */
final class Row {
  final int number;
  final List<Candidate> candidates = new ArrayList<>();

  /** How many neighbours of each kind it has been given. */
  int reach;

  /** Null until it has a match. */
  @Nullable Family family;

  /** How many of its family's rows on the other side it has last been given. */
  int relatives;

  /** Whether it has candidates that are not yet ranked. */
  boolean changed;

  int matches;
  int misses;
  float bestMeaning = -1;
  float bestSpelling;

  /** The likeness of its least alike match, if it has one. */
  private float weakestMatch = Float.POSITIVE_INFINITY;

  Row(int number) {
    this.number = number;
  }

  /** The numbers of the rows that it has a candidate with, in order. */
  int[] met() {
    return candidates.stream().mapToInt(each -> each.other(this).number).sorted().toArray();
  }

  /** Takes in the candidates that were added. It writes nothing that another row's call reads. */
  void rank() {
    changed = false;
    candidates.sort((one, other) -> Float.compare(other.likeness(), one.likeness()));
    for (int rank = 0; rank < candidates.size(); rank++) {
      Candidate candidate = candidates.get(rank);
      candidate.rank(this, rank);
      bestMeaning = Math.max(bestMeaning, candidate.meaning);
      bestSpelling = Math.max(bestSpelling, candidate.spelling);
    }
  }

  void learn(Candidate candidate, boolean match) {
    if (match) {
      matches++;
      weakestMatch = Math.min(weakestMatch, candidate.likeness());
    } else {
      misses++;
    }
  }

  /** How much less alike a candidate is than every match so far. */
  float shortfall(Candidate candidate) {
    return matches == 0 ? 0 : Math.max(0, weakestMatch - candidate.likeness());
  }
}

package dev.tufa.operators.join;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A row of either side during a search: its candidates, and how those that were asked turned out.
 */
final class Row {
  final int number;
  final List<Candidate> candidates = new ArrayList<>();

  /** How many neighbours of each kind it has been given. */
  int reach;

  int matches;
  int misses;
  float bestMeaning = -1;
  float bestSpelling;

  /** The likeness of its least alike match, if it has one. */
  private float weakestMatch = Float.POSITIVE_INFINITY;

  Row(int number) {
    this.number = number;
  }

  void add(Candidate candidate) {
    candidates.add(candidate);
    bestMeaning = Math.max(bestMeaning, candidate.meaning);
    bestSpelling = Math.max(bestSpelling, candidate.spelling);
  }

  void rank() {
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.likeness()));
    for (int rank = 0; rank < candidates.size(); rank++) {
      candidates.get(rank).rank(this, rank);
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

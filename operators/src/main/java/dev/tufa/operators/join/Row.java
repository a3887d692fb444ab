package dev.tufa.operators.join;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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

  /** The rows that it has a candidate with, in a set of the caller's own. */
  Set<Row> met() {
    return new HashSet<>(Lists.transform(candidates, each -> each.other(this)));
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

package dev.tufa.operators.audit;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** A ledger's rows added up by label, so that a claim's sums take no further pass over them. */
final class Totals {
  private final long[] labelled;
  private final long[] standing;
  private final long[] refuted;

  /** The unfetched rows are given as their weight by label. */
  Totals(long[] weights, int[] guesses, int[] answers, long[] unfetched) {
    int labels = unfetched.length;
    for (int row = 0; row < weights.length; row++) {
      labels = Math.max(labels, 1 + Math.max(guesses[row], answers[row]));
    }
    this.labelled = Arrays.copyOf(unfetched, labels);
    this.standing = labelled.clone();
    this.refuted = new long[labels];
    for (int row = 0; row < weights.length; row++) {
      if (answers[row] == Ledger.UNKNOWN) {
        labelled[guesses[row]] += weights[row];
        standing[guesses[row]] += weights[row];
      } else {
        labelled[answers[row]] += weights[row];
        refuted[guesses[row]] += answers[row] == guesses[row] ? 0 : weights[row];
      }
    }
  }

  long labelled(int label) {
    return label < labelled.length ? labelled[label] : 0;
  }

  long standing() {
    return Arrays.stream(standing).sum();
  }

  double pool(Claim claim) {
    return sum(standing, claim.harm());
  }

  double allowance(Claim claim) {
    return sum(labelled, claim.credit());
  }

  double found(Claim claim) {
    return sum(refuted, claim.harm());
  }

  private static double sum(long[] rowsByLabel, IntToDoubleFunction each) {
    double sum = 0;
    for (int label = 0; label < rowsByLabel.length; label++) {
      sum += (double) rowsByLabel[label] * each.applyAsDouble(label);
    }
    return sum;
  }
}

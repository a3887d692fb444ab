package dev.tufa.operators.rewrite;

import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Guesser;
import java.util.Arrays;
import java.util.List;

/** Doubts each of a rewrite's guesses as much as the audit has refuted others with its label. */
final class ErrorRates implements Guesser, Guesser.Guesses {
  private static final double LEAST = 1e-9;

  private final Ledger ledger;
  private final double caution;
  private final int[] rows;
  private final int[] frozen;
  private final int[] asked = new int[2];
  private final int[] wrong = new int[2];

  /**
   * Counts from now on.
   *
   * @param caution standard deviations to take off, so that an early error ends no good audit
   */
  ErrorRates(Ledger ledger, double caution) {
    this.ledger = ledger;
    this.caution = caution;
    this.rows = ledger.unsettled();
    this.frozen = Arrays.stream(rows).map(ledger::label).toArray();
  }

  int asked() {
    return asked[0] + asked[1];
  }

  int found() {
    return wrong[0] + wrong[1];
  }

  @Override
  public List<Guesses> learn() {
    Arrays.fill(asked, 0);
    Arrays.fill(wrong, 0);
    for (int i = 0; i < rows.length; i++) {
      asked[frozen[i]] += ledger.settled(rows[i]) ? 1 : 0;
      wrong[frozen[i]] += ledger.label(rows[i]) == frozen[i] ? 0 : 1;
    }
    return List.of(this);
  }

  @Override
  public boolean alike(int row, int other) {
    return false;
  }

  @Override
  public int label(int row) {
    return ledger.label(row);
  }

  @Override
  public int alternative(int row, int label) {
    return 1 - label;
  }

  @Override
  public double chanceWrong(int row, int label) {
    return Math.max(
        LEAST, (wrong[label] - caution * Math.sqrt(wrong[label])) / Math.max(1, asked[label]));
  }

  @Override
  public double regret(int label) {
    return 1;
  }
}

package dev.tufa.operators.audit;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A frozen guess for each row, and the LLM's labels for those that have been settled. */
public final class Ledger {
  /** The label of a row that has not been settled. */
  public static final int UNKNOWN = -1;

  private final long[] weights;
  private final int[] guesses;
  private final int[] answers;

  private Ledger(long[] weights, int[] guesses, int[] answers) {
    this.weights = weights;
    this.guesses = guesses;
    this.answers = answers;
  }

  /** Freezes a guess for each row whose answer is unknown. The arrays are not changed. */
  public static Ledger freeze(long[] weights, int[] answers, IntUnaryOperator guess) {
    int[] guesses = new int[weights.length];
    Arrays.setAll(guesses, row -> answers[row] == UNKNOWN ? guess.applyAsInt(row) : answers[row]);
    return new Ledger(weights, guesses, answers.clone());
  }

  public int size() {
    return weights.length;
  }

  /** How many of the table's rows this one stands for. */
  public long weight(int row) {
    return weights[row];
  }

  public boolean settled(int row) {
    return answers[row] != UNKNOWN;
  }

  /** The LLM's label if the row is settled, and otherwise the guess. */
  public int label(int row) {
    return settled(row) ? answers[row] : guesses[row];
  }

  public int[] unsettled() {
    return IntStream.range(0, size()).filter(row -> !settled(row)).toArray();
  }

  /** What the row would weigh against the claim if its guess were wrong. */
  public double harm(Claim claim, int row) {
    return weights[row] * claim.harm().applyAsDouble(guesses[row]);
  }

  /** The harm if all the guesses still standing were wrong. */
  public double pool(Claim claim) {
    return sum(row -> settled(row) ? 0 : harm(claim, row));
  }

  public double allowance(Claim claim) {
    return sum(row -> weights[row] * claim.credit().applyAsDouble(label(row)));
  }

  /** The harm of the frozen guesses that have turned out wrong, and been put right. */
  double found(Claim claim) {
    return sum(row -> refuted(row) ? harm(claim, row) : 0);
  }

  boolean refuted(int row) {
    return label(row) != guesses[row];
  }

  void settle(int row, int answer) {
    if (!settled(row)) {
      answers[row] = answer;
    }
  }

  /** Stands for all the answers so far. */
  public Fingerprint fingerprint() {
    Hasher hasher = Hashing.sha256().newHasher();
    Arrays.stream(answers).forEach(hasher::putInt);
    return Fingerprint.fromBytes(hasher.hash().asBytes());
  }

  void write(DataOutput out) throws IOException {
    for (int row = 0; row < size(); row++) {
      out.writeInt(guesses[row]);
      out.writeInt(answers[row]);
    }
  }

  static Ledger read(DataInput in, long[] weights) throws IOException {
    Ledger ledger = new Ledger(weights, new int[weights.length], new int[weights.length]);
    for (int row = 0; row < weights.length; row++) {
      ledger.guesses[row] = in.readInt();
      ledger.answers[row] = in.readInt();
    }
    return ledger;
  }

  private double sum(IntToDoubleFunction term) {
    double sum = 0;
    for (int row = 0; row < size(); row++) {
      sum += term.applyAsDouble(row);
    }
    return sum;
  }
}

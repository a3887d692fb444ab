package dev.tufa.operators.audit;

import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A frozen guess for each row, and the LLM's labels for those that have been settled. */
public final class Ledger {
  /** The label of a row that has not been settled. */
  public static final int UNKNOWN = -1;

  private final long[] weights;
  private final int[] guesses;
  private final int[] answers;
  private @Nullable Totals totals;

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
    int[] rows = new int[size()];
    int count = 0;
    for (int row = 0; row < rows.length; row++) {
      if (!settled(row)) {
        rows[count++] = row;
      }
    }
    return Arrays.copyOf(rows, count);
  }

  /** What the row would weigh against the claim if its guess were wrong. */
  public double harm(Claim claim, int row) {
    return weights[row] * claim.harm().applyAsDouble(guesses[row]);
  }

  /** The harm if all the guesses still standing were wrong. */
  public double pool(Claim claim) {
    return totals().pool(claim);
  }

  public double allowance(Claim claim) {
    return totals().allowance(claim);
  }

  /** The harm of the frozen guesses that have turned out wrong, and been put right. */
  double found(Claim claim) {
    return totals().found(claim);
  }

  boolean refuted(int row) {
    return label(row) != guesses[row];
  }

  void settle(int row, int answer) {
    if (!settled(row) && answer != UNKNOWN) {
      answers[row] = answer;
      totals = null;
    }
  }

  /** Stands for all the answers so far. */
  public Fingerprint fingerprint() {
    ByteBuffer bytes = ByteBuffer.allocate(size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asIntBuffer().put(answers);
    return Fingerprint.fromBytes(Hashing.sha256().hashBytes(bytes).asBytes());
  }

  void write(DataOutput out) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(2 * size() * Integer.BYTES);
    for (int row = 0; row < size(); row++) {
      bytes.putInt(guesses[row]).putInt(answers[row]);
    }
    out.write(bytes.array());
  }

  static Ledger read(DataInput in, long[] weights) throws IOException {
    Ledger ledger = new Ledger(weights, new int[weights.length], new int[weights.length]);
    ByteBuffer bytes = ByteBuffer.allocate(2 * weights.length * Integer.BYTES);
    in.readFully(bytes.array());
    for (int row = 0; row < weights.length; row++) {
      ledger.guesses[row] = bytes.getInt();
      ledger.answers[row] = bytes.getInt();
    }
    return ledger;
  }

  private Totals totals() {
    if (totals == null) {
      totals = new Totals(weights, guesses, answers);
    }
    return totals;
  }
}

package dev.tufa.operators.audit;

import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A frozen guess for each row, and the LLM's labels for those that have been settled. Where the
 * engine holds the {@link Rest} of the rows, the sums cover them too, and the ledger grows by each
 * that is fetched.
 */
public final class Ledger {
  /** The label of a row that has not been settled. */
  public static final int UNKNOWN = -1;

  private final Optional<Rest> rest;
  private long[] weights;
  private int[] guesses;
  private int[] answers;
  private @Nullable Totals totals;

  private Ledger(long[] weights, int[] guesses, int[] answers, Optional<Rest> rest) {
    this.weights = weights;
    this.guesses = guesses;
    this.answers = answers;
    this.rest = rest;
  }

  /** Freezes a guess for each row whose answer is unknown. The arrays are not changed. */
  public static Ledger freeze(long[] weights, int[] answers, IntUnaryOperator guess) {
    return freeze(weights, answers, guess, Optional.empty());
  }

  /** The same where these may be only the rows that have been fetched. */
  public static Ledger freeze(
      long[] weights, int[] answers, IntUnaryOperator guess, Optional<Rest> rest) {
    int[] guesses = new int[weights.length];
    Arrays.setAll(guesses, row -> answers[row] == UNKNOWN ? guess.applyAsInt(row) : answers[row]);
    return new Ledger(weights, guesses, answers.clone(), rest);
  }

  public Optional<Rest> rest() {
    return rest;
  }

  /** How many distinct rows have not been fetched. None of them is settled. */
  public int unfetched() {
    return rest.map(Rest::size).orElse(0);
  }

  /** The weight of all the rows that have a label now. */
  public long weightOf(int label) {
    return totals().labelled(label);
  }

  /** The weight of all the rows whose guesses stand. */
  public long guessedWeight() {
    return totals().standing();
  }

  /** Unsettled rows, each drawn in proportion to its harm. */
  int[] draw(Claim claim, int count, Fingerprint ticket) {
    if (rest.isEmpty()) {
      return Lottery.draw(unsettled(), row -> harm(claim, row), count, ticket);
    }
    int[] settled = IntStream.range(0, size()).filter(this::settled).toArray();
    int[] drawn = rest.get().draw(claim.harm(), settled, count, ticket);
    takeInFetched();
    return drawn;
  }

  /** Rows that have been fetched since come in unsettled, with the guesses that they had. */
  private void takeInFetched() {
    int known = size();
    if (rest.isPresent() && rest.get().fetchedWeights().length > known) {
      weights = rest.get().fetchedWeights();
      guesses = Arrays.copyOf(guesses, size());
      answers = Arrays.copyOf(answers, size());
      for (int row = known; row < size(); row++) {
        guesses[row] = rest.get().guess(row);
        answers[row] = UNKNOWN;
      }
      totals = null;
    }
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
    takeInFetched();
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

  static Ledger read(DataInput in, long[] weights, Optional<Rest> rest) throws IOException {
    Ledger ledger = new Ledger(weights, new int[weights.length], new int[weights.length], rest);
    ByteBuffer bytes = ByteBuffer.allocate(2 * weights.length * Integer.BYTES);
    in.readFully(bytes.array());
    for (int row = 0; row < weights.length; row++) {
      ledger.guesses[row] = bytes.getInt();
      ledger.answers[row] = bytes.getInt();
    }
    return ledger;
  }

  private Totals totals() {
    takeInFetched();
    if (totals == null) {
      totals =
          new Totals(weights, guesses, answers, rest.map(Rest::weightByLabel).orElse(new long[0]));
    }
    return totals;
  }
}

package dev.tufa.operators.audit;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What random draws say about the total harm of the guesses that were wrong when they were frozen.
 *
 * <p>Suppose that total is T. A draw is taken in proportion to harm, so it is wrong with chance m =
 * (T − harm found before it) / (the pool that it came from). A gambler who multiplies her capital
 * by 1 + λ(m − x), where x is 1 for a wrong guess and 0 otherwise, then plays a fair game, and by
 * Ville's inequality she ever reaches 1 / risk with chance at most the risk. So does the average of
 * several such gamblers. Capital grows with T: if it has reached 1 / risk for some T, it has for
 * every larger one, and all of those are refuted at once. That is why the T to test may be chosen
 * after the draws, why rows may be asked for any reason between them, and why the capital may be
 * read after every batch.
 *
 * <p>Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting", 2024.
 */
public final class Evidence {
  /** Values of λ for guesses that use little of their allowance: the best is 1 less that share. */
  static final ImmutableDoubleArray BOLD =
      ImmutableDoubleArray.of(0.35, 0.55, 0.7, 0.78, 0.85, 0.9, 0.94, 0.97);

  /** Values of λ for guesses that use about half of their allowance. */
  static final ImmutableDoubleArray CAUTIOUS =
      ImmutableDoubleArray.of(0.27, 0.35, 0.42, 0.48, 0.55, 0.65, 0.85);

  private record Draw(double pool, double foundBefore, boolean wrong) {}

  private final List<Draw> draws = new ArrayList<>();
  private final ImmutableDoubleArray bets;

  public Evidence() {
    this(BOLD);
  }

  /** There is one gambler for each value of λ. */
  Evidence(ImmutableDoubleArray bets) {
    this.bets = bets;
  }

  int size() {
    return draws.size();
  }

  public void add(double pool, double foundBefore, boolean wrong) {
    draws.add(new Draw(pool, foundBefore, wrong));
  }

  /** The logarithm of the gamblers' average capital, if the total harm is as given. */
  public double against(double total) {
    double[] capitals = bets.stream().map(bet -> logCapital(bet, total)).toArray();
    double most = Arrays.stream(capitals).max().orElseThrow();
    double sum = Arrays.stream(capitals).map(capital -> StrictMath.exp(capital - most)).sum();
    return most + StrictMath.log(sum / bets.length());
  }

  private double logCapital(double bet, double total) {
    double capital = 0;
    for (Draw draw : draws) {
      double chance = Math.min(1, (total - draw.foundBefore()) / draw.pool());
      capital += StrictMath.log1p(bet * (chance - (draw.wrong() ? 1 : 0)));
    }
    return capital;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(draws.size());
    for (Draw draw : draws) {
      out.writeDouble(draw.pool());
      out.writeDouble(draw.foundBefore());
      out.writeBoolean(draw.wrong());
    }
  }

  void read(DataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      add(in.readDouble(), in.readDouble(), in.readBoolean());
    }
  }
}

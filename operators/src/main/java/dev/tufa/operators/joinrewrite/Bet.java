package dev.tufa.operators.joinrewrite;

import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.audit.Evidence;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Gathers {@link Evidence} that at most an allowed share of some draws is wrong. The draws are put
 * back, so each has the same chance of that.
 */
final class Bet {
  /** What a draw showed. */
  enum Finding {
    RIGHT,
    WRONG,
    /** It was not of the kind that the share is about. */
    NEITHER;

    static Finding of(boolean right) {
      return right ? RIGHT : WRONG;
    }
  }

  private static final int FIRST_ROUND = 25;
  private static final int LEAST_ROUND = 5;

  private final double allowed;
  private final double price;
  private final double expectedTelling;
  private final IntFunction<List<Finding>> draws;
  private final Evidence evidence = new Evidence();
  private int drawn;
  private int telling;
  private int wrong;

  /**
   * Draws nothing yet.
   *
   * @param price the tokens of one draw
   * @param expectedTelling the share of the draws that should be right or wrong
   * @param draws makes so many more
   */
  Bet(double allowed, double price, double expectedTelling, IntFunction<List<Finding>> draws) {
    this.allowed = allowed;
    this.price = price;
    this.expectedTelling = expectedTelling;
    this.draws = draws;
  }

  /** About how many more draws a proof at this risk takes; 0 once it is there. */
  double needed(double risk) {
    double shortfall = -StrictMath.log(risk) - evidence.against(allowed);
    if (shortfall <= 0 || allowed >= 1) {
      return 0;
    }
    // One standard error less than was seen, so that early bad luck does not end a good rewrite.
    double seen = (wrong - Math.sqrt(wrong)) / Math.max(1, telling);
    return Math.max(
        1, JoinCosts.draws(allowed, seen, shortfall) * (drawn + 1) / (telling + expectedTelling));
  }

  /** The tokens of the draws so far and of so many more. */
  double cost(double more) {
    return price * (drawn + more);
  }

  /** Makes some of the draws that are needed; at most as many as it has made. */
  void advance(double needed) {
    double wanted = Math.max(Math.ceil(needed), Math.max(LEAST_ROUND, drawn / 8.0));
    draw((int) Math.min(wanted, Math.max(FIRST_ROUND, drawn)));
  }

  /** The draws of a check, which proves nothing. */
  double checkSize() {
    return Math.ceil(JoinCosts.drawsOfCheck(allowed) / expectedTelling);
  }

  boolean passesCheck() {
    draw((int) checkSize());
    return telling > 0 && wrong <= allowed * telling;
  }

  private void draw(int count) {
    for (Finding finding : draws.apply(count)) {
      drawn++;
      if (finding != Finding.NEITHER) {
        telling++;
        wrong += finding == Finding.WRONG ? 1 : 0;
        evidence.add(1, 0, finding == Finding.WRONG);
      }
    }
  }
}

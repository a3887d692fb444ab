package dev.tufa.operators.audit;

import java.util.ArrayList;
import java.util.List;

/**
 * Tests that the unasked rows which score above a bar weigh at most an allowance, while the bar
 * rises and rows are asked for any reason between the draws.
 *
 * <p>At any time let t be the highest bar for which the claim is false. It can only fall, since
 * asking only removes rows. A draw in proportion to weight beats the t of its own time with chance
 * above allowance / pool, so the gamblers of {@link Evidence} gain nothing on average by betting
 * that it will not. If the claim is false now, today's bar is at most every earlier t. Judging all
 * the draws by today's bar then counts at least as many losses, and so shows no more capital than
 * that fair game would have. Hence a draw that the bar has since overtaken is no longer a loss.
 */
public final class RankAudit {
  private record Draw(double pool, double score) {}

  private final double allowance;
  private final double risk;
  private final List<Draw> draws = new ArrayList<>();

  /** The risk is the chance of calling a false claim proved. */
  public RankAudit(double allowance, double risk) {
    this.allowance = allowance;
    this.risk = risk;
  }

  /** Takes in a fresh random draw, with the weight of the unasked rows that it came from. */
  public void add(double pool, double score) {
    draws.add(new Draw(pool, score));
  }

  /** The logarithm of the factor by which the evidence must still grow; 0 if proved. */
  public double shortfall(double bar, double pool) {
    if (pool <= allowance) {
      return 0;
    }
    Evidence evidence = new Evidence();
    draws.forEach(draw -> evidence.add(draw.pool(), 0, draw.score() > bar));
    return Math.max(0, -StrictMath.log(risk) - evidence.against(allowance));
  }
}

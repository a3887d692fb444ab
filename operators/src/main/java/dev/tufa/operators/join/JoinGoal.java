package dev.tufa.operators.join;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import java.util.BitSet;

/** Before an audit, a match is worth what missing it would add to the audit's cost. */
final class JoinGoal implements Search.Goal {
  /** Below this yield, a search would ask about all its candidates to little end. */
  private static final double LEAST_YIELD = 0.002;

  /** The audit's pairs share their texts, and cost about this part of a pair in the search. */
  private static final double AUDIT_PRICE = 0.1;

  /** The windows of a join divide a long dry spell among them, but each may take so many pairs. */
  private static final double OWN_DRY_SPELL = 1_500;

  private final Mode mode;
  private final double recall;
  private final Extent extent;
  private final boolean coversRight;
  private final double risk;
  private final BitSet matchedTexts = new BitSet();
  private long matches;
  private double reached = 1;
  private double portion = 1;

  JoinGoal(Settings settings, Extent extent, boolean coversRight, double risk) {
    this.mode = settings.get(Settings.MODE);
    this.recall = settings.get(Settings.RECALL);
    this.extent = extent;
    this.coversRight = coversRight;
    this.risk = risk;
  }

  /** Notes that the search now goes from one share of the join to another. */
  void cover(double from, double to) {
    portion = to - from;
    reached = to;
  }

  @Override
  public double drySpell(double pairs) {
    return Math.max(portion * pairs, Math.min(pairs, OWN_DRY_SPELL));
  }

  @Override
  public double leastYield() {
    double seen = Math.max(1, matchedTexts.cardinality());
    // The more matches a row has, the smaller the share of them that can be missed.
    double unaudited = Search.yieldFor(recall) * seen / Math.max(1, matches);
    if (mode != Mode.CERTIFIED) {
      return unaudited;
    }
    int rows = extent.rows();
    double matched = Math.min(rows, seen / reached);
    double auditCost =
        extent.pairs() * Math.min(1, JoinCosts.leastDraws(recall, risk, matched / rows) / rows);
    // Misses that use up a tenth of the allowance make the audit about a fifth longer.
    double worth = 2 * AUDIT_PRICE * auditCost / ((1 - recall) * matched);
    return Math.min(unaudited, Math.max(LEAST_YIELD, 1 / worth));
  }

  @Override
  public void found(long[] confirmed) {
    matches += confirmed.length;
    for (long pair : confirmed) {
      matchedTexts.set(coversRight ? Verdicts.right(pair) : Verdicts.left(pair));
    }
  }
}

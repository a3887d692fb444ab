package dev.tufa.cost;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import java.util.function.DoubleUnaryOperator;

/** Whether searching for matches is cheaper than asking about every pair, and what it takes. */
public final class PairSearches {

  /** So few pairs are not worth loading the embedder for. */
  private static final int FEW_PAIRS = 500;

  /** Past so many texts the transformer takes minutes, and spelling makes up for rough vectors. */
  private static final int MOST_FINELY_EMBEDDED = 50_000;

  /** The fruitless pairs after which a search ends. */
  private static final Range DRY_SPELL = new Range(0, 400, 3_000);

  private static final Range PAIRS_FOR_EACH_MATCH = new Range(1, 1.8, 6);

  /** Rows whose matches were missed make an audit longer than a faultless one. */
  private static final Range SETBACKS = new Range(0.7, 1.25, 5);

  private static final Range PAIRS_TO_RESOLVE_A_TEXT = new Range(0, 1.5, 10);

  private PairSearches() {}

  /** Whether a search would ask about many of the pairs anyway. */
  public static boolean few(double pairs, double smallerSide) {
    return pairs <= Math.max(FEW_PAIRS, 2 * smallerSide);
  }

  /** Whether a join searches, and does not ask about every pair. */
  public static boolean pays(JoinCosts costs) {
    return costs.settings().get(Settings.MODE) != Mode.EXACT
        && costs.settings().get(Settings.RECALL) < 1
        && !few((double) costs.pairs(), Math.min(costs.rows(), costs.others()))
        && !costs.asksAll();
  }

  /** Whether a search among so many texts in all takes the embedder's rough vectors. */
  public static boolean embedsRoughly(double texts) {
    return texts > MOST_FINELY_EMBEDDED;
  }

  /** The pairs of neighbours that a join asks about, if each left row has so many matches. */
  public static Range searched(Range left, Range matches, Range pairs) {
    return left.times(matches).times(PAIRS_FOR_EACH_MATCH).plus(DRY_SPELL).min(pairs);
  }

  /** The pairs of the rows that the audit draws. The fewer rows have a match, the more it draws. */
  public static Range audited(
      Settings settings, double risk, Range left, Range partners, Range matches) {
    if (settings.get(Settings.MODE) != Mode.CERTIFIED) {
      return Range.ZERO;
    }
    double recall = settings.get(Settings.RECALL);
    DoubleUnaryOperator draws = each -> JoinCosts.leastDraws(recall, risk, Math.min(1, each));
    return new Range(
            Audits.among(left.low(), SETBACKS.low() * draws.applyAsDouble(matches.high())),
            Audits.among(left.likely(), SETBACKS.likely() * draws.applyAsDouble(matches.likely())),
            Audits.among(left.high(), SETBACKS.high() * draws.applyAsDouble(matches.low())))
        .times(partners);
  }

  /** The pairs of neighbours that RESOLVE asks about. */
  public static Range resolving(Range texts) {
    return texts
        .times(PAIRS_TO_RESOLVE_A_TEXT)
        .plus(DRY_SPELL)
        .min(texts.map(PairSearches::within));
  }

  /** All the pairs among so many texts. */
  public static double within(double texts) {
    return texts * Math.max(0, texts - 1) / 2;
  }
}

package dev.tufa.cost;

import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;

/**
 * The tokens that each method of one semantic join would take, and the choices between them.
 *
 * @param rows of the side that the audit of a search would cover
 * @param others the rows of the other side
 * @param sweptPair the tokens of a pair that is asked about in a block, which shares its texts
 * @param lonePair those of a pair that shares nothing
 * @param risk the chance with which the join may break its promise
 */
public record JoinCosts(
    Settings settings,
    int rows,
    int others,
    long pairs,
    double sweptPair,
    double lonePair,
    double risk) {
  /** About the share of its capital that an audit bets on each draw. */
  public static final double STAKE = 0.8;

  /** The part of the join's risk that a rewrite gets. */
  public static final double REWRITE_PART = 0.2;

  /** A search asks about so many pairs for each match. */
  private static final double SEARCH_PER_MATCH = 2;

  /** An audit that meets some misses is so much longer than one that meets none. */
  private static final double USUAL_AUDIT = 1.5;

  /** A check draws enough to expect so many errors of a rewrite that is just good enough. */
  private static final double CHECK_ERRORS = 1.5;

  private static final double FEW_MATCHES = 2;

  /** A cascade asks about so many texts, and about half of the rest. */
  private static final double ALL_CLASSIFIED = 1_000;

  /** Most proposals come to nothing, so one must stand to save so many times its price. */
  private static final double PROPOSAL_ODDS = 4;

  /**
   * What a join's result is expected to be like.
   *
   * @param matches the pairs that match
   * @param matchedRows the rows with a match, on the side whose rows an audit would draw
   */
  public record Outlook(double matches, double matchedRows) {
    public Outlook times(double share) {
      return new Outlook(share * matches, share * matchedRows);
    }
  }

  /** The tokens of one item of a full request, with its answer and its part of the overhead. */
  public static double ofItem(Question question, Llm.Profile profile, double textTokens) {
    return textTokens
        + Tokens.ofAnswer(question)
        + (double) (profile.overheadTokens() + Tokens.of(question)) / profile.maxItems();
  }

  /** The tokens that it takes to classify so many texts, of which one takes these. */
  public static double ofClassifying(int texts, double item) {
    return item * Math.min(texts, (texts + ALL_CLASSIFIED) / 2);
  }

  /** About how many rows must be drawn if none is wrong, and this share of them has a match. */
  public static double leastDraws(double recall, double risk, double matchedShare) {
    return -StrictMath.log(risk) / StrictMath.log1p(STAKE * (1 - recall) * matchedShare);
  }

  /**
   * About how many draws it takes to prove that at most an allowed share of them is wrong.
   *
   * @param shortfall how much the logarithm of the evidence has yet to grow
   */
  public static double draws(double allowed, double wrong, double shortfall) {
    if (wrong >= allowed) {
      return Double.POSITIVE_INFINITY;
    }
    double divergence =
        (wrong == 0 ? 0 : wrong * StrictMath.log(wrong / allowed))
            + (1 - wrong) * StrictMath.log((1 - wrong) / (1 - allowed));
    return shortfall / (STAKE * divergence);
  }

  /** The draws of the small check that stands in for an audit. */
  public static double drawsOfCheck(double allowed) {
    return CHECK_ERRORS / allowed;
  }

  /** The same join with another chance of breaking its promise. */
  public JoinCosts at(double otherRisk) {
    return new JoinCosts(settings, rows, others, pairs, sweptPair, lonePair, otherRisk);
  }

  public double allPairs() {
    return pairs * sweptPair;
  }

  /** Whether asking about every pair is as cheap as a search, before any match is known. */
  public boolean asksAll() {
    // If few rows match, the search is short but the audit long. Without an audit it is just short.
    double matches = audits() ? rows : Math.min(rows, others);
    return allPairs() <= search(new Outlook(matches, matches));
  }

  /** The join as it runs without a rewrite. */
  public double ordinary(Outlook outlook) {
    return asksAll() ? allPairs() : Math.min(allPairs(), search(outlook));
  }

  /** Whether a rewrite's recall is to be proved by drawing pairs, and not whole rows. */
  public boolean drawsPairs(Outlook outlook) {
    // A row with many matches lacks one after the least error, so whole rows would prove nothing.
    return outlook.matches() > FEW_MATCHES * outlook.matchedRows()
        || recallByPairs(outlook) <= recallByRows(outlook);
  }

  /** What a rewrite saves, if making its guesses takes these tokens and they are right. */
  public double saving(Outlook outlook, double guessing) {
    double recall = drawsPairs(outlook) ? recallByPairs(outlook) : recallByRows(outlook);
    double precision = lonePair * drawsOfRewrite(1 - settings.get(Settings.PRECISION));
    return ordinary(outlook) - guessing - recall - precision;
  }

  /** Whether a rewrite that would save so much is worth a proposal of so many tokens. */
  public static boolean isWorthProposing(double saving, long proposal) {
    return saving > PROPOSAL_ODDS * proposal;
  }

  private double search(Outlook outlook) {
    double draws = USUAL_AUDIT * leastDraws(settings.get(Settings.RECALL), risk, 1);
    double audit = audits() ? sweep(draws, Math.min(rows, outlook.matchedRows())) : 0;
    return lonePair * SEARCH_PER_MATCH * outlook.matches() + audit;
  }

  private double recallByPairs(Outlook outlook) {
    double recall = settings.get(Settings.RECALL);
    double allowance = (1 - recall) * outlook.matches();
    return lonePair
        * drawsOfRewrite(allowance / (allowance + recall * Math.max(1, pairs - outlook.matches())));
  }

  private double recallByRows(Outlook outlook) {
    return sweep(drawsOfRewrite(1 - settings.get(Settings.RECALL)), outlook.matchedRows());
  }

  private double drawsOfRewrite(double allowed) {
    return audits()
        ? draws(allowed, 0, -StrictMath.log(REWRITE_PART * risk))
        : drawsOfCheck(allowed);
  }

  /** Judging whole rows until so many with a match have been drawn. */
  private double sweep(double draws, double matchedRows) {
    return allPairs() * Math.min(1, draws / matchedRows);
  }

  private boolean audits() {
    return settings.get(Settings.MODE) == Mode.CERTIFIED;
  }
}

package dev.tufa.cost;

import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;

/** Whether replacing a semantic call by SQL can pay. All figures are judgments. */
public final class RewriteCosts {
  /** A cascade would ask about each of so many texts. */
  public static final int FEW_VALUES = 300;

  /** Below this, the source gains nothing from a list of values. */
  private static final int MANY_ROWS = 1_000;

  private static final int ROWS_PER_VALUE = 10;

  /** Twice what the shortest tests of a proposal take. */
  private static final int WORTH_A_FILTER = 400;

  private static final int WORTH_A_VALUE = 200;

  /** A rewrite has to be clearly the cheaper way, since its answers teach tier one little. */
  private static final double MARGIN = 0.9;

  private RewriteCosts() {}

  /** Whether a filter should become the list of the values that pass it. */
  public static boolean paysToList(long values, long rows, double worth) {
    return values <= Math.min(FEW_VALUES, worth)
        && rows >= Math.max(MANY_ROWS, ROWS_PER_VALUE * values);
  }

  /** Whether to ask for SQL in place of a question with so many texts yet to be answered. */
  public static boolean paysToPropose(Question question, double open, double worth) {
    return Math.min(open, worth)
        > (question instanceof Question.Filter ? WORTH_A_FILTER : WORTH_A_VALUE);
  }

  /**
   * Whether a predicate that accepts this share of the rows is about as cheap to prove as to check.
   */
  public static boolean paysToProve(Settings settings, double risk, double selectivity) {
    return -StrictMath.log(risk) * (1 - selectivity)
        <= WORTH_A_FILTER * (1 - settings.get(Settings.RECALL)) * selectivity;
  }

  /** Whether a check that has so many texts left to ask about is better than asking about all. */
  public static boolean paysToCheck(double owed, double open, double worth) {
    return 2 * owed < Math.min(open, worth);
  }

  /** The most that a predicate may take, which is less than tier one would. */
  public static double limitOfFilter(
      Settings settings, double open, double selectivity, double worth) {
    return MARGIN * Math.min(worth, Cascades.ofFilter(settings, open, selectivity));
  }

  /** The same for an expression, where the other way is to ask about every text. */
  public static double limitOfValue(double open, double worth) {
    return MARGIN * Math.min(worth, open);
  }

  /**
   * Whether an audit should go on. What is spent is no reason to stop, except that it shows the
   * projection to be too hopeful.
   */
  public static boolean paysToGoOn(double likely, double spent, double open, double limit) {
    return likely + spent / 2 < limit && likely < Math.max(WORTH_A_VALUE / 2.0, MARGIN * open);
  }

  /**
   * An operator's estimate with a low end no higher than the audit of a rewrite in its place.
   *
   * @param ready whether its input is at hand; if not, even a finished rewrite cannot be seen yet
   */
  public static Estimate allowFor(Settings settings, Estimate estimate, boolean ready) {
    if (settings.get(Settings.MODE) == Mode.EXACT || settings.get(Settings.REWRITE).equals("off")) {
      return estimate;
    }
    double audit =
        !ready ? 0 : Audits.shortest(Audits.risk(settings, 1), 1 - settings.get(Settings.ACCURACY));
    return estimate.times(
        new Range(Math.min(1, audit / Math.max(1, estimate.judgments().low())), 1, 1));
  }
}

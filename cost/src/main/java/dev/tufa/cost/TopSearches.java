package dev.tufa.cost;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import java.math.BigDecimal;

/** Whether a search for the best scores pays, and how many judgments it takes. */
public final class TopSearches {
  /** A search among no more unasked texts than this would ask about most of them. */
  private static final int FEW = 300;

  /** Even a short limit counts as this share of the input. */
  private static final BigDecimal LEAST_SHARE = new BigDecimal("0.2");

  /** Random texts to start from, and then promising ones until they stop beating the bar. */
  private static final Range SEARCHING = new Range(0, 180, 600);

  private static final Range ASKED_FOR_EACH_WANTED = new Range(0, 2.5, 8);

  /** Draws that beat the bar make an audit longer than a faultless one. */
  private static final Range SETBACKS = new Range(0, 1.3, 4);

  /** The texts that it takes to find a few with a perfect score, where many have one. */
  private static final double QUICK = 40;

  private TopSearches() {}

  /** For the first so many of some rows, with so many texts that have no score yet. */
  public static boolean pays(Settings settings, double open, long limit, long rows) {
    return settings.get(Settings.MODE) != Mode.EXACT && open > FEW && limit < rows / 2;
  }

  /**
   * How many rows left out may beat the last one returned: the share 1 − recall of the limit, which
   * makes this the recall of the best rows. For a short limit only asking about nearly every row
   * could prove that, so the allowance has a floor, at which the audit's cost does not grow with
   * the input.
   */
  public static long allowance(Settings settings, long limit, long rows) {
    BigDecimal slack = BigDecimal.ONE.subtract(BigDecimal.valueOf(settings.get(Settings.RECALL)));
    BigDecimal base = LEAST_SHARE.multiply(BigDecimal.valueOf(rows)).max(BigDecimal.valueOf(limit));
    return slack.multiply(base).longValue();
  }

  /**
   * A search that pays. It may need nothing, since it ends once no row could beat those it has.
   *
   * @param perfect the rows that are expected to have the best score there is
   */
  public static Range judgments(
      Settings settings, double risk, Range open, long limit, long rows, double perfect) {
    double draws =
        settings.get(Settings.MODE) == Mode.FAST
            ? 0
            : Audits.shortest(risk, (double) allowance(settings, limit, rows) / rows);
    Range whole =
        SEARCHING
            .plus(ASKED_FOR_EACH_WANTED.times((double) limit))
            .plus(
                new Range(
                    0,
                    Audits.among(open.likely(), SETBACKS.likely() * draws),
                    Audits.among(open.high(), SETBACKS.high() * draws)));
    double likely =
        perfect >= 2.0 * limit
            ? QUICK + ASKED_FOR_EACH_WANTED.likely() * (double) limit
            : whole.likely();
    return Range.around(0, likely, whole.high()).min(open);
  }
}

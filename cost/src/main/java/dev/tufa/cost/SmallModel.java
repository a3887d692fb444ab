package dev.tufa.cost;

/**
 * Weighs what the small model costs against the judgments that it saves. The figures are dollars,
 * for tokens and time together.
 *
 * @param judgment the LLM's answer for one row
 * @param opinion the small model's
 * @param loading getting the small model ready
 */
public record SmallModel(double judgment, double opinion, double loading) {
  /** Rows count as doubtful down to so many times the number that the LLM would be asked about. */
  public static final int REACH = 3;

  /** The opinions that it takes to find out whether it helps. */
  public static final int TRIAL = 350;

  /** The share of the doubtful rows that a good small model might take off the LLM. */
  private static final double BEST_SAVING = 0.5;

  /** Judgments for each opinion that even a model which costs nothing must save. */
  private static final double LEAST_SAVING = 0.02;

  /** The share of a cascade's judgments that go to doubtful rows. */
  private static final double DOUBTFUL = 0.6;

  /** Whether a good small model would repay its trial, with so many rows to ask about outright. */
  public boolean worthTrying(double doubtful) {
    return doubtful * (BEST_SAVING * judgment - opinion) > loading + TRIAL * opinion;
  }

  /** Whether so many opinions, which saved so many judgments, have earned their keep. */
  public boolean paid(long opinions, double saved) {
    return saved >= LEAST_SAVING * (double) opinions
        && saved * judgment >= (double) opinions * opinion;
  }

  /** The doubtful rows of a cascade that would take so many judgments without it. */
  public static double doubtful(double judgments) {
    return DOUBTFUL * Math.max(0, judgments - Cascades.LEAST_ANSWERS);
  }

  /** That cascade's judgments with it. On many questions it saves nothing. */
  public static Range judgments(Range without) {
    double saved = BEST_SAVING / 2 * doubtful(without.likely());
    return Range.around(without.low(), without.likely() - saved, without.high());
  }

  /** The opinions that the cascade gets, among so many texts. */
  public static Range opinions(Range without, Range texts) {
    return without.map(judgments -> REACH * doubtful(judgments)).min(texts).fromZero();
  }
}

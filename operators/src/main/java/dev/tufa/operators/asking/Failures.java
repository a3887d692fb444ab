package dev.tufa.operators.asking;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Figures;

/** Decides when a model has failed on too many texts, and tells the user about the rest. */
final class Failures {
  /** So many failures, if they outnumber the answers, show that going on would waste money. */
  private static final int HOPELESS = 10;

  private Failures() {}

  static void check(AnswerSheet sheet, double allowedShare) {
    Job job = sheet.job();
    long failed = job.failed() + sheet.failed();
    long tried = job.tried() + sheet.failed() + sheet.answered();
    long population = Math.max(job.size(), job.tried() + sheet.size());
    // By this step alone, since earlier ones that went well say nothing of a model that broke
    // since.
    boolean hopeless =
        sheet.failed() >= HOPELESS
            && sheet.failed() > Math.max(0.5, allowedShare) * (tried - job.tried());
    if (hopeless || (double) failed / population > allowedShare) {
      throw new TufaException(
          ErrorCode.TOO_MANY_FAILURES,
          "The model gave no usable answer for %s of the %s asked about, and max_failures allows %s. %s Choose another model with the setting llm, or raise max_failures to get NULL for them. The other answers are kept."
              .formatted(
                  Figures.count(failed),
                  Figures.count(tried, sheet.subjects().noun()),
                  Figures.percent(allowedShare),
                  reason(sheet.firstFailure())));
    }
  }

  static String warning(AnswerSheet sheet) {
    return warning(sheet.failed(), sheet.subjects().noun(), sheet.firstFailure());
  }

  static String warning(long failed, String noun, String first) {
    return "The model gave no usable answer for %s, so the result there is NULL. %s The table tufa.failures lists them. Run the statement again to ask once more."
        .formatted(Figures.count(failed, noun), reason(first));
  }

  private static String reason(String first) {
    String reason = first.strip();
    return "The first reason: " + reason + (reason.endsWith(".") ? "" : ".");
  }
}

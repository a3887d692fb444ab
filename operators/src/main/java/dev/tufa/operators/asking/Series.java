package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * One operator's asking, done in steps over a few rows each. Through it the budget, the progress,
 * max_failures and the warnings are about all the steps together.
 */
public final class Series {
  /**
   * What all the steps are expected to take.
   *
   * @param certain the share of the tokens that they will take at the least
   */
  public record Outlay(long judgments, Usage usage, double certain) {
    /** For steps that say themselves what is to follow. */
    public static final Outlay UNKNOWN = new Outlay(0, Usage.NONE, 0);

    public Usage least() {
      return usage.times(certain);
    }
  }

  /** The finished steps of one question. */
  private static final class Tally {
    private final String noun;
    private final Set<Fingerprint> failed = new HashSet<>();
    private String firstFailure = "";
    private long tried;

    Tally(String noun) {
      this.noun = noun;
    }
  }

  private final Outlay outlay;
  private final Map<Question, Tally> tallies = new LinkedHashMap<>();
  private long rowsLeft;
  private long judgmentsBegun;
  private long tokensBegun;

  public Series(long rows, Outlay outlay) {
    this.rowsLeft = rows;
    this.outlay = outlay;
  }

  /** Begins a step of so many rows. */
  public void begin(int rows) {
    rowsLeft -= rows;
  }

  public boolean isLast(int rows) {
    return rows == rowsLeft;
  }

  /** Tells the user of the failures of all the steps. */
  public void warn(Meter meter) {
    tallies.values().stream()
        .filter(tally -> !tally.failed.isEmpty())
        .forEach(
            tally ->
                meter.warn(Failures.warning(tally.failed.size(), tally.noun, tally.firstFailure)));
  }

  Job job(Question question, Subjects subjects) {
    Tally tally = tally(question, subjects);
    return new Job(tally.tried + subjects.size() + rowsLeft, tally.tried, tally.failed.size());
  }

  /** The errand of some judgments that are about to be asked for, with all that will follow. */
  Errand errand(Errand errand, int judgments, Usage estimate) {
    judgmentsBegun += judgments;
    tokensBegun += estimate.total();
    if (rowsLeft == 0) {
      return errand;
    }
    double begun = (double) tokensBegun / (double) Math.max(1, outlay.usage().total());
    return errand
        .followedBy(Math.max(errand.later(), outlay.judgments() - judgmentsBegun))
        .reserving(outlay.usage().times(Math.max(0, outlay.certain() - begun)));
  }

  /** Takes in a sheet that its step is done with. */
  void finish(AnswerSheet sheet) {
    Tally tally = tally(sheet.question(), sheet.subjects());
    tally.tried += sheet.answered() + sheet.failed();
    if (tally.failed.isEmpty()) {
      tally.firstFailure = sheet.firstFailure();
    }
    IntStream.range(0, sheet.size())
        .filter(subject -> sheet.get(subject) instanceof Answer.Failed)
        .forEach(subject -> tally.failed.add(sheet.subjects().fingerprint(subject)));
  }

  private Tally tally(Question question, Subjects subjects) {
    return tallies.computeIfAbsent(question, unused -> new Tally(subjects.noun()));
  }
}

package dev.tufa.operators.cascade;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Usage;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.stage.Checkpoints;
import java.util.function.Consumer;

/** Watches over an audit: saves it, holds it to the budget, and warns if it is large. */
public final class AuditWatch implements Certification.Observer {
  /** An audit is worth a warning if even faultless guesses would need so many draws. */
  private static final int LARGE = 1_000;

  private static final String ADVICE = "Setting mode=fast skips the audit.";

  private final Meter meter;
  private final Asker asker;
  private final Consumer<Audit> keeper;
  private final Usage ofAll;
  private final int unsettled;
  private boolean started;
  private boolean large;

  /** Asking about so many unsettled rows would take these tokens. */
  public AuditWatch(Meter meter, Asker asker, Usage ofAll, int unsettled, Consumer<Audit> keeper) {
    this.meter = meter;
    this.asker = asker;
    this.keeper = keeper;
    this.ofAll = ofAll;
    this.unsettled = Math.max(1, unsettled);
  }

  public static AuditWatch of(Meter meter, Asker asker, Judge judge, Checkpoints checkpoints) {
    int[] rows = judge.unsettled(judge.rows());
    return new AuditWatch(
        meter, asker, judge.estimate(rows), rows.length, audit -> checkpoints.save(audit, false));
  }

  /** Warnings are read when a statement ends, so the progress bar is what warns in time. */
  public Errand errand() {
    return new Errand(large ? "Long audit (mode=fast skips it)" : "Auditing the guesses", ADVICE);
  }

  @Override
  public void expect(long least, long likely) {
    if (!started && least >= LARGE) {
      large = true;
      meter.warn(
          "The audit needs about %s, because the condition is rare or the promise is strict. %s"
              .formatted(Figures.count(likely, "judgment"), ADVICE));
    }
    started = true;
    asker.require(
        ofAll.times((double) least / unsettled),
        ofAll.times((double) likely / unsettled),
        errand());
  }

  @Override
  public void save(Audit audit) {
    keeper.accept(audit);
  }
}

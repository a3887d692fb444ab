package dev.tufa.operators.rewrite;

import com.google.common.primitives.ImmutableDoubleArray;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.SavedStage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Screens and audits one rewrite's guesses, or picks the result up from the store. */
final class Trial {
  /** A rewrite is mostly either right or far off, so most of its gamblers are bold. */
  private static final ImmutableDoubleArray BETS =
      ImmutableDoubleArray.of(0.25, 0.6, 0.85, 0.95, 0.99);

  /** An audit of no more draws is its own screen. */
  private static final int SHORT_AUDIT = 150;

  private final StatementContext context;
  private final Leeway leeway;
  private final Candidate candidate;
  private final Oracle oracle;
  private final List<Claim> claims;
  private final Fingerprint key;
  private final boolean audited;
  private final Checkpoints checkpoints;
  private final SavedStage dropped;
  private final long judgmentsBefore;

  /** The key stands for the question, the input and the guesses. */
  Trial(StatementContext context, Leeway leeway, Candidate candidate, Fingerprint key) {
    this.context = context;
    this.leeway = leeway;
    this.candidate = candidate;
    this.oracle = candidate.oracle();
    this.claims =
        candidate.claims().stream()
            .map(claim -> new Claim(claim.name(), claim.harm(), claim.credit(), BETS))
            .toList();
    this.key = withWorth(key, leeway);
    this.audited = context.settings().get(Settings.MODE) == Mode.CERTIFIED;
    this.checkpoints = new Checkpoints(context.store(), this.key, candidate.questions());
    this.dropped = drop(context, this.key, candidate.questions());
    this.judgmentsBefore = context.meter().report().judgments();
  }

  /** How the trial of this key ended, if it was dropped. That shows without any stored answer. */
  static <T> Optional<Outcome<T>> earlierDrop(
      StatementContext context, Leeway leeway, Fingerprint key) {
    return read(drop(context, withWorth(key, leeway), Set.of()));
  }

  /** A drop is kept too, or a rerun would try again with the cascade's answers, and pay for it. */
  Outcome<Ledger> run() {
    Optional<Outcome<Ledger>> earlier = read(dropped);
    if (earlier.isPresent()) {
      return earlier.get();
    }
    Optional<Checkpoints.Checkpoint> saved = checkpoints.find(claims, oracle.weights());
    if (saved.isPresent() && saved.get().finished()) {
      return Outcome.accepted(saved.get().audit().ledger(), audited);
    } else if (!leeway.asks()) {
      return Outcome.unused(Ending.UNTESTED);
    }
    Outcome<Ledger> outcome = saved.map(stopped -> certify(stopped.audit())).orElseGet(this::begin);
    if (outcome.ending() == Ending.DISAGREED || outcome.ending() == Ending.DEAR) {
      dropped.save(
          out -> {
            out.writeUTF(outcome.ending().name());
            out.writeBoolean(outcome.audited());
          });
    }
    return outcome;
  }

  private static Fingerprint withWorth(Fingerprint key, Leeway leeway) {
    return key.then(Fingerprint.of(Double.toHexString(leeway.worth())));
  }

  private static SavedStage drop(
      StatementContext context, Fingerprint key, Set<Fingerprint> questions) {
    return new SavedStage(context.store(), key.then(Fingerprint.of("dropped")), questions, 1);
  }

  private static <T> Optional<Outcome<T>> read(SavedStage drop) {
    return drop.find(
        in -> new Outcome<T>(Ending.valueOf(in.readUTF()), Optional.empty(), in.readBoolean()));
  }

  private Outcome<Ledger> begin() {
    Audit start = freeze();
    int[] blanks =
        Arrays.stream(start.ledger().unsettled())
            .filter(row -> candidate.guess(row) == Ledger.UNKNOWN)
            .toArray();
    double draws = audited ? Certification.leastDraws(start) : 0;
    if (blanks.length + draws >= candidate.limit(start.ledger())) {
      return Outcome.unused(Ending.DEAR);
    }
    boolean screened = !audited || (candidate.hasCascade() && draws > SHORT_AUDIT);
    // A pilot that cannot finish does not start, which leaves its judgments to the forecast.
    if (!mayAsk(blanks.length + draws + (screened ? Screen.ROWS : 0))) {
      return Outcome.unused(Ending.UNTESTED);
    } else if (screened && !new Screen(context, candidate).passes(start.ledger())) {
      return Outcome.unused(Ending.DISAGREED);
    }
    oracle.ask(blanks, (long) draws);
    return audited ? certify(freeze()) : accept(freeze());
  }

  private Audit freeze() {
    Ledger ledger =
        Ledger.freeze(
            oracle.weights(),
            oracle.answers(),
            row -> Math.max(Claim.REJECTED, candidate.guess(row)));
    return new Audit(claims, ledger, leeway.risk(context.settings()));
  }

  private Outcome<Ledger> certify(Audit audit) {
    var course = new Course(audit.ledger());
    if (!mayAsk(audit.pending().length)) {
      return Outcome.unused(Ending.UNTESTED);
    }
    new Certification(oracle, course.errors, key, course).run(audit);
    return course.ending == Ending.ACCEPTED
        ? accept(audit)
        : new Outcome<>(course.ending, Optional.empty(), course.ending != Ending.UNTESTED);
  }

  private Outcome<Ledger> accept(Audit audit) {
    checkpoints.save(audit, true);
    return Outcome.accepted(audit.ledger(), audited);
  }

  private boolean mayAsk(double rows) {
    return leeway.allows(spent() + rows * candidate.questions().size());
  }

  private double spent() {
    return (double) (context.meter().report().judgments() - judgmentsBefore);
  }

  /** Stops an audit that no longer pays, or that a pilot cannot afford. */
  private final class Course implements Certification.Observer {
    private final Ledger ledger;
    private final ErrorRates errors;
    private final double limit;
    private final Certification.Observer watch = candidate.watch(checkpoints);
    private Ending ending = Ending.ACCEPTED;

    Course(Ledger ledger) {
      this.ledger = ledger;
      this.errors = new ErrorRates(ledger, candidate.hasCascade() ? 1 : 2);
      this.limit = candidate.limit(ledger);
    }

    @Override
    public boolean goesOn(long likely) {
      int open = ledger.unsettled().length;
      if (!RewriteCosts.paysToGoOn((double) likely, errors.asked(), open, limit)) {
        ending = errors.found() > 0 ? Ending.DISAGREED : Ending.DEAR;
      } else if (!mayAsk((double) likely + Certification.SMALLEST_BATCH)) {
        ending = Ending.UNTESTED;
      }
      return ending == Ending.ACCEPTED;
    }

    @Override
    public void expect(long least, long likely) {
      if (leeway.binding()) {
        watch.expect(least, likely);
      }
    }

    @Override
    public void save(Audit audit) {
      watch.save(audit);
    }
  }
}

package dev.tufa.operators.filter;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.cascade.AuditWatch;
import dev.tufa.operators.cascade.Cascade;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.cascade.Rounds;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.SavedStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Runs the cascade for one condition, or picks it up from the store. */
final class FilterCascade {
  private final StatementContext context;
  private final Asker asker;
  private final Judge judge;
  private final List<Claim> claims;
  private final double risk;
  private final Fingerprint key;
  private final boolean audited;
  private final Condition condition;
  private final ConditionGuesser guesser;
  private final Cascade cascade;
  private final DistinctRows input;
  private final Checkpoints checkpoints;
  private final SavedStage credits;

  FilterCascade(
      StatementContext context,
      Asker asker,
      Condition condition,
      Judge judge,
      DistinctRows input,
      List<Claim> claims,
      double risk,
      Fingerprint key) {
    this.context = context;
    this.asker = asker;
    this.judge = judge;
    this.input = input;
    Settings settings = context.settings();
    this.claims = claims;
    this.risk = risk;
    this.key = key;
    this.audited = settings.get(Settings.MODE) == Mode.CERTIFIED;
    this.condition = condition;
    this.guesser = new ConditionGuesser(context, judge);
    this.cascade = new Cascade(guesser, claims, risk, key, Rounds.of(context, judge.rows().length));
    Set<Fingerprint> questions =
        judge.parts().stream().map(part -> part.sheet().key()).collect(Collectors.toSet());
    this.checkpoints = new Checkpoints(context.store(), key, questions);
    this.credits = new SavedStage(context.store(), key.then(Fingerprint.of("tiers")), questions, 1);
  }

  Optional<Checkpoints.Checkpoint> saved() {
    return checkpoints.find(claims, oracle(this::learning).weights());
  }

  /** Learns guesses and freezes them. */
  Audit learn() {
    Audit audit = guesses();
    saveCredits();
    checkpoints.save(audit, false);
    return audit;
  }

  private Audit guesses() {
    Oracle oracle = oracle(this::learning);
    int[] rows = judge.rows();
    int[] sample = Arrays.stream(cascade.sample(oracle)).map(row -> rows[row]).toArray();
    if (sample.length > 0) {
      rehearse(context, asker, condition, input.only(sample), claims, risk, key);
      judge.refresh(sample);
    }
    return cascade.learn(oracle, audited);
  }

  /** Learns on a sample as if it were the whole input. Only its answers last. */
  static void rehearse(
      StatementContext context,
      Asker asker,
      Condition condition,
      DistinctRows sample,
      List<Claim> claims,
      double risk,
      Fingerprint key) {
    var judge = new Judge(condition, sample, asker);
    var unused =
        new FilterCascade(context, asker, condition, judge, sample, claims, risk, key).guesses();
  }

  private void saveCredits() {
    byte[] bytes = guesser.small().coveredRows().toByteArray();
    credits.save(
        out -> {
          out.writeInt(bytes.length);
          out.write(bytes);
        });
  }

  /** Takes up a stopped audit, steered by what the small model said before the freeze. */
  Audit resume(Checkpoints.Checkpoint saved) {
    if (!guessedBySmall().isEmpty()) {
      guesser.small().resume();
    }
    return saved.audit();
  }

  /** The ledger's rows whose frozen guesses rest on the small model. */
  BitSet guessedBySmall() {
    return credits
        .find(
            in -> {
              byte[] bytes = new byte[in.readInt()];
              in.readFully(bytes);
              return BitSet.valueOf(bytes);
            })
        .orElseGet(BitSet::new);
  }

  /** Proves the promise if the mode asks for that, and keeps the result. */
  Audit finish(Audit frozen) {
    Audit audit = frozen;
    if (audited) {
      var watch = AuditWatch.of(context.meter(), asker, judge, checkpoints);
      audit = cascade.prove(frozen, oracle(watch::errand), watch);
    }
    if (!audit.equals(frozen)) {
      saveCredits();
    }
    checkpoints.save(audit, true);
    return audit;
  }

  private Oracle oracle(Supplier<Errand> errand) {
    return new ConditionOracle(judge, input, guesser, errand);
  }

  private Errand learning() {
    String cheaper = audited ? "Setting mode=fast usually needs less. " : "";
    return new Errand("Learning from the model", cheaper + "The figure is rough this early on.");
  }
}

package dev.tufa.operators.joinrewrite;

import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Verdicts;
import dev.tufa.operators.stage.SavedStage;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Optional;

/**
 * Puts one scheme for a join in memory to the {@link Proof}, or picks the outcome up from the
 * store.
 */
final class Rewriting {
  private record Outcome(boolean audited, Optional<Result> result) {

    void write(DataOutput out) throws IOException {
      out.writeBoolean(audited);
      out.writeBoolean(result.isPresent());
      if (result.isPresent()) {
        result.get().write(out);
      }
    }

    static Outcome read(DataInput in) throws IOException {
      return new Outcome(
          in.readBoolean(), in.readBoolean() ? Optional.of(Result.read(in)) : Optional.empty());
    }
  }

  private final StatementContext context;
  private final Asker asker;
  private final Subject join;
  private final Scheme scheme;
  private final Verdicts verdicts;
  private final Proof proof;

  Rewriting(StatementContext context, Asker asker, Subject join, Scheme scheme, JoinCosts costs) {
    this.context = context;
    this.asker = asker;
    this.join = join;
    this.scheme = scheme;
    this.verdicts = join.verdicts(context, asker);
    this.proof =
        new Proof(context, scheme, costs, verdicts, join.kept(), join.audited().fingerprint());
  }

  /** Empty if nothing is stored, and nothing may be asked. */
  Optional<Attempt> run(boolean mayAsk) {
    SavedStage stage = verdicts.stage(proof.key);
    Optional<Outcome> outcome = stage.find(Outcome::read);
    if (outcome.isEmpty() && mayAsk) {
      outcome = Optional.of(attempt());
      // After a failure the next run must ask again.
      if (verdicts.failures().length == 0) {
        stage.save(outcome.get()::write);
      }
    }
    return outcome.map(this::report);
  }

  private Outcome attempt() {
    Space space = join.audited();
    Proof.Finding<HeldInquiry> finding =
        proof.run(
            () -> Trial.run(scheme, space, verdicts, context.settings(), proof.key),
            () ->
                new HeldInquiry(
                    context,
                    asker,
                    new Guesses(space, scheme.keys(join.before(), join.after())),
                    verdicts));
    return new Outcome(
        finding.audited(),
        finding
            .standing()
            .map(inquiry -> Result.of(inquiry.guesses.keys, verdicts, finding.byPairs())));
  }

  private Attempt report(Outcome outcome) {
    return proof.report(
        new Proof.Finding<>(
            outcome.audited(),
            outcome.result().map(result -> result.links(join.before(), join.after())),
            outcome.result().filter(result -> result.byPairs).isPresent()),
        join.audited().rowsName());
  }
}

package dev.tufa.operators.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.AuditWatch;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.condition.Part;
import dev.tufa.operators.filter.ConditionOracle;
import dev.tufa.operators.filter.FilterStage;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.StageKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tests a predicate in place of a filter's whole condition. */
final class PredicateTrial implements Candidate {
  private static final Errand ERRAND =
      new Errand("Testing a rewrite", "Setting mode=fast skips the audit.");

  private final StatementContext context;
  private final Asker asker;
  private final Leeway leeway;
  private final Condition condition;
  private final DistinctRows input;
  private final Judge judge;
  private final int[] rows;
  private final int[] guesses;

  /** The asker is one for the test alone, and the input's last column is the predicate's value. */
  PredicateTrial(
      StatementContext context,
      Asker asker,
      Leeway leeway,
      Condition condition,
      DistinctRows input) {
    this.context = context;
    this.asker = asker;
    this.leeway = leeway;
    this.condition = condition;
    this.input = input;
    this.judge = new Judge(condition, input, asker);
    this.rows = judge.rows();
    Map<Part, Set<Fingerprint>> taught =
        Maps.toMap(
            judge.parts(), part -> context.store().allTaught(part.sheet().question()).keySet());
    this.guesses =
        Arrays.stream(rows)
            .map(row -> isOutranked(row, taught) ? Ledger.UNKNOWN : ownLabel(row))
            .toArray();
  }

  static Fingerprint key(
      StatementContext context, Leeway leeway, Condition condition, DistinctRows input) {
    return StageKey.of(
        context,
        List.of("predicate", Conditions.spell(condition)),
        input,
        leeway.risk(context.settings()));
  }

  /** The rows of the input that pass. */
  Outcome<BitSet> run(Asker ofStatement, BiConsumer<String, Answer> check) {
    int reused = judge.countTexts(rows) - judge.countTexts(judge.unsettled(rows));
    return new Trial(context, leeway, this, key(context, leeway, condition, input))
        .run()
        .map(
            ledger ->
                passing(
                    leeway.binding() ? conclude(ledger, ofStatement, reused, check) : judge,
                    ledger));
  }

  private Judge conclude(
      Ledger ledger, Asker ofStatement, int reused, BiConsumer<String, Answer> check) {
    var last = new Judge(condition, input, ofStatement);
    // Failures were not stored. They count against the statement now, unless they are answered.
    last.settle(
        IntStream.range(0, rows.length).filter(ledger::settled).map(row -> rows[row]).toArray(),
        Judge.Beliefs.SELECTIVITY,
        Errand.PLAIN);
    IntStream.range(0, rows.length)
        .filter(ledger::settled)
        .forEach(row -> check.accept(text(row), last.answer(rows[row])));
    last.parts().forEach(part -> ofStatement.warnOfFailures(part.sheet()));
    Meter meter = context.meter();
    meter.sawTexts(last.countTexts(rows));
    meter.reused(reused);
    long guessed = Arrays.stream(last.unsettled(rows)).mapToLong(input::weight).sum();
    meter.decided(Tier.REWRITE, guessed);
    meter.decided(Tier.LLM, Arrays.stream(rows).mapToLong(input::weight).sum() - guessed);
    meter.promise(guessed == 0 ? Promise.EXACT : FilterStage.promise(context.settings()));
    return last;
  }

  private BitSet passing(Judge known, Ledger ledger) {
    var passing = new BitSet();
    for (int row = 0; row < input.size(); row++) {
      passing.set(
          row,
          known.settled(row)
              ? known.answer(row).equals(Answer.YES)
              : ledger.label(Arrays.binarySearch(rows, row)) == Claim.ACCEPTED);
    }
    return passing;
  }

  /**
   * What a person has taught says nothing of the predicate. Nor can it heed an answer to one part
   * of the condition, so there the LLM does the rest.
   */
  private boolean isOutranked(int row, Map<Part, Set<Fingerprint>> taught) {
    for (Part part : judge.parts()) {
      for (int text : part.subjects(row)) {
        if (part.sheet().get(text) != null
            && (!judge.settled(row)
                || requireNonNull(taught.get(part))
                    .contains(Fingerprint.of(part.texts().get(text))))) {
          return true;
        }
      }
    }
    return false;
  }

  private int ownLabel(int row) {
    String value = input.text(input.columns() - 1, row);
    if (value == null) {
      return Ledger.UNKNOWN;
    }
    return Boolean.parseBoolean(value) ? Claim.ACCEPTED : Claim.REJECTED;
  }

  @Override
  public Oracle oracle() {
    return new ConditionOracle(judge, input, Judge.Beliefs.SELECTIVITY, () -> ERRAND);
  }

  @Override
  public List<Claim> claims() {
    return Claim.ofFilter(
        context.settings().get(Settings.RECALL), context.settings().get(Settings.PRECISION));
  }

  @Override
  public int guess(int row) {
    return guesses[row];
  }

  @Override
  public String text(int row) {
    return judge.parts().stream()
        .flatMap(part -> Arrays.stream(part.subjects(rows[row])).mapToObj(part.texts()::get))
        .distinct()
        .collect(Collectors.joining(" "));
  }

  @Override
  public Set<Fingerprint> questions() {
    return judge.parts().stream().map(part -> part.sheet().key()).collect(Collectors.toSet());
  }

  @Override
  public double limit(Ledger start) {
    double accepted =
        IntStream.range(0, rows.length)
            .filter(row -> start.label(row) == Claim.ACCEPTED)
            .mapToDouble(start::weight)
            .sum();
    double all = IntStream.range(0, rows.length).mapToDouble(start::weight).sum();
    return RewriteCosts.limitOfFilter(
        context.settings(), start.unsettled().length, (accepted + 1) / (all + 1), leeway.worth());
  }

  @Override
  public boolean hasCascade() {
    return true;
  }

  @Override
  public Certification.Observer watch(Checkpoints checkpoints) {
    return AuditWatch.of(context.meter(), asker, judge, checkpoints);
  }
}

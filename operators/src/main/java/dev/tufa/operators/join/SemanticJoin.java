package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.cost.PairSearches;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.stage.SavedStage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.LongStream;

/**
 * Finds the pairs of texts that match. It returns every confirmed pair once, and then the pairs
 * that the LLM failed on. Its {@code share} is this join's part of the chance that the statement
 * may break its promise.
 */
public final class SemanticJoin {
  /** Below this yield, a search would ask about all its candidates to little end. */
  private static final double LEAST_YIELD = 0.002;

  /** The audit's pairs share their texts, and cost about this part of a pair in the search. */
  private static final double AUDIT_PRICE = 0.1;

  private final StatementContext context;
  private final Asker asker;
  private final Mode mode;
  private final double recall;
  private final double confidence;

  public SemanticJoin(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
    this.mode = context.settings().get(Settings.MODE);
    this.recall = context.settings().get(Settings.RECALL);
    this.confidence = context.settings().get(Settings.CONFIDENCE);
  }

  /** The audit covers the side that the query keeps, or else the left one. */
  public List<Pairing> join(Question.Match question, JoinInput input, double share) {
    Space space = Space.of(input);
    Space audited = input.kept() == JoinInput.Kept.RIGHT ? space.mirror() : space;
    double risk = share * (1 - confidence);
    var verdicts = new Verdicts(context, asker, question, space.left.texts(), space.right.texts());
    context.meter().sawPairs(space.size());
    boolean exact =
        space.small() || !PairSearches.pays(Pricing.of(context, asker, audited, verdicts, risk));
    if (exact) {
      String advice =
          mode == Mode.FAST || space.small()
              ? ""
              : "Setting mode=fast asks only about likely pairs.";
      new Sweep(context, asker, space, verdicts).all(new Errand(Errand.PLAIN.task(), advice));
    } else {
      exact = restoreOrSearch(space, audited, verdicts, risk);
    }
    verdicts.warnOfFailures("the condition there is NULL");
    context.meter().promise(exact ? Promise.EXACT : promise(audited.rowsName()));
    return verdicts.pairings();
  }

  /**
   * Says whether every pair was asked about. That is the first number saved; the matches follow.
   */
  private boolean restoreOrSearch(Space space, Space audited, Verdicts verdicts, double risk) {
    SortedMap<Long, Answer> taught = Taught.within(context, verdicts.question(), space);
    taught.forEach(verdicts::keep);
    // A person may teach what an earlier audit drew, so new lessons need new draws.
    List<String> lessons =
        taught.entrySet().stream()
            .map(each -> each.getKey() + " " + each.getValue().equals(Answer.YES))
            .toList();
    Fingerprint key =
        verdicts.key(
            "join " + Double.toHexString(risk),
            audited.fingerprint().then(Fingerprint.of(lessons)));
    SavedStage stage = verdicts.stage(key);
    Optional<long[]> saved = stage.findNumbers();
    if (saved.isPresent()) {
      Arrays.stream(saved.get()).skip(1).forEach(pair -> verdicts.put(pair, Answer.YES));
      context.meter().reused(saved.get().length - 1L);
      return saved.get()[0] == 1;
    }
    var audit = new RowAudit(context, asker, audited, verdicts, risk);
    if (mode == Mode.CERTIFIED) {
      audit.checkBudget(key);
    }
    new Search(context, space, verdicts).run(new JoinGoal(audited, risk));
    boolean exact = mode == Mode.CERTIFIED && audit.run(key);
    // After a failure the next run must ask again.
    if (verdicts.failures().length == 0) {
      stage.saveNumbers(
          LongStream.concat(LongStream.of(exact ? 1 : 0), Arrays.stream(verdicts.matches()))
              .toArray());
    }
    return exact;
  }

  private Promise promise(String rows) {
    return mode == Mode.CERTIFIED
        ? new JoinPromise.Audited(rows, recall, confidence)
        : new JoinPromise.Unaudited(rows, recall);
  }

  /** Before an audit, a match is worth what missing it would add to the audit's cost. */
  private final class JoinGoal implements Search.Goal {
    private final Space space;
    private final int rows;
    private final long pairs;
    private final double risk;
    private final BitSet matchedTexts = new BitSet();

    private long matches;

    JoinGoal(Space space, double risk) {
      this.space = space;
      this.rows = space.left.size();
      this.pairs = space.size();
      this.risk = risk;
    }

    @Override
    public double leastYield() {
      double matched = Math.max(1, matchedTexts.cardinality());
      // The more matches a row has, the smaller the share of them that can be missed.
      double unaudited = Search.yieldFor(recall) * matched / Math.max(1, matches);
      if (mode != Mode.CERTIFIED) {
        return unaudited;
      }
      double auditCost =
          pairs * Math.min(1, JoinCosts.leastDraws(recall, risk, matched / rows) / rows);
      // Misses that use up a tenth of the allowance make the audit about a fifth longer.
      double worth = 2 * AUDIT_PRICE * auditCost / ((1 - recall) * matched);
      return Math.min(unaudited, Math.max(LEAST_YIELD, 1 / worth));
    }

    @Override
    public void found(long[] confirmed) {
      matches += confirmed.length;
      Arrays.stream(confirmed).forEach(pair -> matchedTexts.set(space.leftCode(pair)));
    }
  }
}

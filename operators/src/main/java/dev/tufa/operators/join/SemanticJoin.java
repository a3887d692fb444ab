package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.PairSearches;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.stage.SavedStage;
import java.util.Arrays;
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
    Domain domain =
        input instanceof JoinInput.InBulk bulk
            ? new BulkDomain(context, asker, question, bulk)
            : new HeldDomain(context, asker, question, input);
    return join(domain, input.kept() == JoinInput.Kept.RIGHT, share * (1 - confidence));
  }

  private List<Pairing> join(Domain domain, boolean coversRight, double risk) {
    Verdicts verdicts = domain.verdicts();
    Extent extent = domain.extent();
    context.meter().sawPairs(extent.pairs());
    boolean exact = extent.small() || !PairSearches.pays(domain.costs(risk));
    if (exact) {
      String advice =
          mode == Mode.FAST || extent.small()
              ? ""
              : "Setting mode=fast asks only about likely pairs.";
      domain.sweep(new Errand(Errand.PLAIN.task(), advice));
    } else {
      exact = restoreOrSearch(domain, coversRight, risk);
    }
    verdicts.warnOfFailures("the condition there is NULL");
    context.meter().promise(exact ? Promise.EXACT : promise(Space.rowsName(coversRight)));
    return domain.pairings();
  }

  /**
   * Says whether every pair was asked about. That is the first number saved; the matches follow.
   */
  private boolean restoreOrSearch(Domain domain, boolean coversRight, double risk) {
    Verdicts verdicts = domain.verdicts();
    SortedMap<Long, Answer> taught = domain.learnTaught();
    // A person may teach what an earlier audit drew, so new lessons need new draws.
    List<String> lessons =
        taught.entrySet().stream()
            .map(each -> each.getKey() + " " + each.getValue().equals(Answer.YES))
            .toList();
    Fingerprint key =
        verdicts.key(
            "join " + Double.toHexString(risk), domain.fingerprint().then(Fingerprint.of(lessons)));
    SavedStage stage = verdicts.stage(key);
    Optional<long[]> saved = stage.findNumbers();
    if (saved.isPresent()) {
      domain.restore(Arrays.copyOfRange(saved.get(), 1, saved.get().length));
      context.meter().reused(saved.get().length - 1L);
      return saved.get()[0] == 1;
    }
    var audit = new RowAudit(context, asker, domain.covered(), verdicts, risk);
    if (mode == Mode.CERTIFIED) {
      audit.checkBudget(key);
    }
    Extent extent = domain.extent();
    domain.search(() -> new JoinGoal(context.settings(), extent, coversRight, risk));
    boolean exact = mode == Mode.CERTIFIED && audit.run(key);
    // After a failure the next run must ask again.
    if (verdicts.failures().length == 0) {
      stage.saveNumbers(
          LongStream.concat(LongStream.of(exact ? 1 : 0), Arrays.stream(domain.save())).toArray());
    }
    return exact;
  }

  private Promise promise(String rows) {
    return mode == Mode.CERTIFIED
        ? new JoinPromise.Audited(rows, recall, confidence)
        : new JoinPromise.Unaudited(rows, recall);
  }
}

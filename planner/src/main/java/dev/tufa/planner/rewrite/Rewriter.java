package dev.tufa.planner.rewrite;

import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.rewrite.Ending;
import dev.tufa.operators.rewrite.Leeway;
import dev.tufa.operators.rewrite.Outcome;
import dev.tufa.operators.rewrite.Trials;
import dev.tufa.planner.estimate.Statistics;
import dev.tufa.planner.stage.Census;
import dev.tufa.planner.stage.Execution;
import dev.tufa.planner.stage.Journal;
import dev.tufa.planner.stage.Scope;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexNode;

/** What the rules that rewrite filters and INFER share while they look at one node. */
final class Rewriter {
  /** A rewrite's part of the share of the cascade that may have to follow it. */
  private static final double PART = 0.2;

  private static final int SAMPLE = 500;

  private final Execution execution;
  private final Effort effort;
  private final Attempts attempts;
  private final double worth;
  private final Scope scope;
  private final Map<List<Object>, Optional<Formula>> formulas = new HashMap<>();

  /** The worth is the most judgments that a rewrite can save. */
  Rewriter(Execution execution, Effort effort, Attempts attempts, Scope scope, double worth) {
    this.scope = scope;
    this.execution = execution;
    this.effort = effort;
    this.attempts = attempts;
    this.worth = worth;
  }

  Execution execution() {
    return execution;
  }

  Attempts attempts() {
    return attempts;
  }

  double worth() {
    return worth;
  }

  /**
   * Stops the statement if, for want of an answer, the filter could have a row pass for unmatched.
   */
  BiConsumer<String, Answer> failureCheck(Filter filter) {
    return scope.below(filter, 0)::checkAnswered;
  }

  /** Whether the settings and the model allow SQL that the LLM proposes. */
  boolean takesProposals() {
    return execution.operators().get().proposals(effort).areAllowed();
  }

  Trials trials() {
    return execution
        .operators()
        .get()
        .trials(new Leeway(attempts.binding(), effort, worth, PART * execution.shares().next()));
  }

  /**
   * The LLM's proposal for a question, if there is one and the sandbox allows it.
   *
   * @param texts rows of one column
   * @param call the call in the user's words
   */
  Optional<Formula> formula(Question question, RelNode texts, String call) {
    return formulas.computeIfAbsent(
        List.of(question, texts.getRelDigest()),
        unused -> {
          Supplier<Journal.Actual> watch = execution.journal().watch();
          Optional<String> sql =
              Statistics.unlessDataFails(() -> census(texts))
                  .map(census -> census.prospect(SAMPLE))
                  .flatMap(sample -> trials().propose(question, sample));
          Optional<Formula> formula =
              sql.flatMap(text -> new Sandbox(execution).compile(text, 1))
                  .filter(Formula::readsInput)
                  .filter(found -> !(question instanceof Question.Filter) || found.isCondition());
          Journal.Actual actual = watch.get();
          if (actual.judgments() > 0 || (sql.isPresent() && formula.isEmpty())) {
            String reply =
                sql.isEmpty() ? "no SQL" : formula.isEmpty() ? "SQL that is not allowed" : "SQL";
            execution.journal().rewrote("the LLM proposed " + reply + " for " + call, actual);
          }
          return formula;
        });
  }

  /**
   * Tests a rewrite, charges it its share, and notes for EXPLAIN what came of it.
   *
   * @param texts the columns that the formula reads
   * @param value the formula over those columns; the test gets its value as one more
   */
  <T> Optional<T> test(
      String call,
      String sql,
      RelNode texts,
      RexNode value,
      Function<DistinctRows, Outcome<T>> test) {
    Supplier<Journal.Actual> watch = execution.journal().watch();
    if (isTooLarge(texts)) {
      execution.journal().rewrote(Ending.LARGE.describe(call, sql), watch.get());
      return Optional.empty();
    }
    Outcome<T> outcome =
        Statistics.unlessDataFails(() -> new Sandbox(execution).withValue(texts, value))
            .flatMap(rows -> rows)
            .map(test)
            .orElseGet(() -> Outcome.unused(Ending.SLOW));
    if (outcome.audited()) {
      execution.shares().takePart(PART);
    }
    execution.journal().rewrote(outcome.ending().describe(call, sql), watch.get());
    return outcome.result();
  }

  /** A trial holds all of its texts on the driver. */
  boolean isTooLarge(RelNode texts) {
    return Statistics.unlessDataFails(() -> !census(texts).mayBeTried()).orElse(false);
  }

  /** The distinct texts in rows of one column. */
  Census census(RelNode texts) {
    return execution.exchange().censuses().of(texts);
  }
}

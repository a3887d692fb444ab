package dev.tufa.planner.rule;

import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.rewrite.Attempts;
import dev.tufa.planner.stage.Execution;
import java.util.Set;

/**
 * What the rules of one statement may consult.
 *
 * @param effort whether they may ask the LLM
 */
public record Planning(Execution execution, Effort effort, Estimator estimator, Attempts attempts) {
  /** For a plan that is only ordered, or that shares no question. It is not run. */
  public Planning(Execution execution, Effort effort) {
    this(execution, effort, new Attempts(false, Set.of()));
  }

  public Planning(Execution execution, Effort effort, Attempts attempts) {
    this(execution, effort, new Estimator(execution, effort), attempts);
  }

  /** The same after a stage has run, whose answers the estimates so far did not know. */
  public Planning refreshed() {
    return new Planning(execution, effort, estimator.with(effort), attempts);
  }
}

package dev.tufa.planner.rule;

import dev.tufa.operators.forecast.Effort;
import dev.tufa.planner.estimate.Estimator;
import dev.tufa.planner.stage.Execution;

/**
 * What the rules of one statement may consult.
 *
 * @param effort whether they may ask the LLM
 */
public record Planning(Execution execution, Effort effort, Estimator estimator) {
  public Planning(Execution execution, Effort effort) {
    this(execution, effort, new Estimator(execution, effort));
  }

  /** The same after a stage has run, whose answers the estimates so far did not know. */
  public Planning refreshed() {
    return new Planning(execution, effort, estimator.with(effort));
  }
}

package dev.tufa.operators.forecast;

import dev.tufa.cost.Range;
import dev.tufa.operators.condition.Judge;

/**
 * What is known of a condition on some rows, before it is decided.
 *
 * @param errors as in {@link LearningCurve}
 * @param chances of a YES to each of its questions
 */
record Survey(Judge judge, Range selectivity, Range errors, Judge.Beliefs chances) {}

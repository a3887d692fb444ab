package dev.tufa.operators.forecast;

import dev.tufa.cost.Estimate;
import dev.tufa.cost.Range;

/**
 * What is expected of one operator.
 *
 * @param method how it will run, in a few words for EXPLAIN
 * @param selectivity for a filter, the share of rows that pass; for a join, the matches for each
 *     left row
 */
public record Forecast(String method, Estimate estimate, Range selectivity) {}

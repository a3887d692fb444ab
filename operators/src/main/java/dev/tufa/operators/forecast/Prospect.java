package dev.tufa.operators.forecast;

import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;

/**
 * The texts that an operator is expected to meet.
 *
 * @param rows texts that stand for them: the very ones, a sample, or more than will reach it
 * @param scale how many it will meet for each of those; just {@link Range#ONE} for the very ones
 */
public record Prospect(DistinctRows rows, Range scale) {}

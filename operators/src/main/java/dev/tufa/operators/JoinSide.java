package dev.tufa.operators;

/**
 * One side of a semantic join: its distinct texts in their blocks. Only texts in the same block can
 * match. A text may be in several blocks; with no classical key, all are in one.
 *
 * @param rows column 0 is the text and column 1 the block's name; neither is NULL
 */
public record JoinSide(DistinctRows rows) {}

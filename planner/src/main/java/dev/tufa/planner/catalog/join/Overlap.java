package dev.tufa.planner.catalog.join;

/**
 * How two columns meet under one cleaning.
 *
 * @param share of the left rows that have a value, those that find a partner
 * @param keys how many of the right keys are found
 * @param coverage their share of all the right keys
 * @param density the chance that any number in the right keys' range is one of them; 1 for texts
 */
record Overlap(Cleaning cleaning, double share, long keys, double coverage, double density) {}

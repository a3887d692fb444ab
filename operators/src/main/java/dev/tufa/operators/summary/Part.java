package dev.tufa.operators.summary;

/**
 * What the model summarizes at once.
 *
 * @param rows how many of the table's rows it stands for
 */
record Part(String text, long rows) {}

/** {@code ESTIMATE_COUNT}: how many rows pass a condition, from a random sample. */
package dev.tufa.operators.count;

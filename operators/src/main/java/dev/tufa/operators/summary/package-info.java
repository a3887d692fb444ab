/** {@code SUMMARIZE}: one summary for a group of any size. */
package dev.tufa.operators.summary;

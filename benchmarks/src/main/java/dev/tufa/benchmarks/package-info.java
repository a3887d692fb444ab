/**
 * Measures Tufa's cost and quality on labelled data, with a stand-in LLM that answers from the
 * labels.
 */
package dev.tufa.benchmarks;

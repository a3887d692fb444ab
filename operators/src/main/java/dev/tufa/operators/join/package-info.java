/** Finds the pairs of texts that match, without asking about every pair. */
package dev.tufa.operators.join;

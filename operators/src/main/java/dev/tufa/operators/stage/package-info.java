/** Keeps the results of guessing in the store, so that a rerun is free and identical. */
package dev.tufa.operators.stage;

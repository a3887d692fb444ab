/** Asking about every row of an input that is too large for the driver, a few rows at a time. */
package dev.tufa.operators.steps;

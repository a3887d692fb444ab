/** The one way from a question to its answers: the store, batches, retries and the budget. */
package dev.tufa.operators.asking;

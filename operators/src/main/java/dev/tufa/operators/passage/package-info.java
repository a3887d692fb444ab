/** Embedding the whole of a text that is too long for the embedder. */
package dev.tufa.operators.passage;

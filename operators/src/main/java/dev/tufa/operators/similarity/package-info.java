/** {@code SIMILARITY}: how close two texts' embeddings are. */
package dev.tufa.operators.similarity;

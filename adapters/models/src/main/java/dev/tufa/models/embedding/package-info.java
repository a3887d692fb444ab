/** The sentence embedder, and the cache of its vectors. */
package dev.tufa.models.embedding;

/** {@code CLUSTER}: groups found from embeddings, and named by the LLM. */
package dev.tufa.operators.cluster;

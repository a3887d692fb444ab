/** {@code ACQUIRE}: rows from the LLM's own knowledge. */
package dev.tufa.operators.acquire;

/** Gets SQL from the LLM to replace a semantic call, and tests it against the LLM's own answers. */
package dev.tufa.operators.rewrite;

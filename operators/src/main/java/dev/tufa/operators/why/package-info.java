/** WHY: which tier decided an answer, and the reason that the LLM gives. */
package dev.tufa.operators.why;

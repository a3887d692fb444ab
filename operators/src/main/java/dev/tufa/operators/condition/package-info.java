/** Whole conditions: which part to ask about next, and what the answers so far add up to. */
package dev.tufa.operators.condition;

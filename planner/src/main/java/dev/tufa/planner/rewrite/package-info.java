/**
 * The rules that turn semantic calls into ordinary SQL, and the sandbox for the LLM's proposals.
 */
package dev.tufa.planner.rewrite;

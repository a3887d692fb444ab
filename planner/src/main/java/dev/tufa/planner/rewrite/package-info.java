/** Turns SQL that the LLM proposed into expressions that are safe to run. */
package dev.tufa.planner.rewrite;

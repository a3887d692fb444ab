/** Puts questions with known answers to the agent, and marks what it says. */
package dev.tufa.agent.eval;

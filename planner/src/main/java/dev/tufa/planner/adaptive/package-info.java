/** Runs a plan one semantic step at a time, and plans the rest again after each. */
package dev.tufa.planner.adaptive;

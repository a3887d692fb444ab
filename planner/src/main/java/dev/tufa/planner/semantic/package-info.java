/** Semantic calls in a plan, and the nodes that they are lifted into. */
package dev.tufa.planner.semantic;

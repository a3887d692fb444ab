/** EXPLAIN: a plan as a tree of steps, each with its price. */
package dev.tufa.planner.explain;

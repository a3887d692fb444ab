/** The physical semantic operators, as the planner sees them. */
package dev.tufa.operators;

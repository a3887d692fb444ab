/** From a syntax tree to a checked relational plan. */
package dev.tufa.planner.validate;

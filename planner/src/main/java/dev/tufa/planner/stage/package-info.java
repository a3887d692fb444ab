/** Runs a plan's semantic stages, until what is left is classical. */
package dev.tufa.planner.stage;

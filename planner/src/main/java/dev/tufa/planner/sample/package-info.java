/** {@code ESTIMATE_COUNT}: the engine draws each group's sample, and a semantic call judges it. */
package dev.tufa.planner.sample;

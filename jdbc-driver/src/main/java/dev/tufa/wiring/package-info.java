/** Wires the planner to an engine, the models and the store. Not a public interface. */
package dev.tufa.wiring;

/**
 * Estimates the rows and the cost of plans, from the engine's counts and the operators' forecasts.
 */
package dev.tufa.planner.estimate;

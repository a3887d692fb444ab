/** JMH benchmarks of the loops that run once for each text, or for each example. */
package dev.tufa.benchmarks.loops;

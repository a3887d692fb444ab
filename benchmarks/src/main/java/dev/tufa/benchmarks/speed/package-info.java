/** Races that time Tufa against yardsticks taken in the same run. */
package dev.tufa.benchmarks.speed;

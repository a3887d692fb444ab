/** Writes classical plans as SQL, in an engine's dialect. */
package dev.tufa.planner.sql;

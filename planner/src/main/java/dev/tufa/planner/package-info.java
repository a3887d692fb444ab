/** The way into Tufa for a driver: sessions, and the statements that they run. */
package dev.tufa.planner;

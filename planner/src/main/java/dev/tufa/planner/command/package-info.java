/** The statements that are no queries, and what every statement works with. */
package dev.tufa.planner.command;

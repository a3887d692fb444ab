/** A conversation's results, as tables that its later queries can read. */
package dev.tufa.planner.results;

/** What the planner needs of the engine that runs classical SQL. */
package dev.tufa.planner.engine;

/** Memories and conversations: the statements that keep and forget them. */
package dev.tufa.planner.memory;

/** Makes semantic indexes, and has them follow their tables. */
package dev.tufa.planner.index;

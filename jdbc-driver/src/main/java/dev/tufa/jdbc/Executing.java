package dev.tufa.jdbc;

/** A statement, plain or prepared, and its latest execution. */
interface Executing {
  Executions executions();
}

package dev.tufa.jdbc.connection;

/** A statement, plain or prepared, and its latest execution. */
interface Executing {
  Executions executions();
}

package dev.tufa.jdbc;

import java.sql.Connection;

/**
 * What a connection offers beyond JDBC, by {@code connection.unwrap(TufaConnection.class)}. Only
 * Tufa implements this, and may add to it.
 */
public interface TufaConnection extends Connection {
  /** Sets who hears about the statements that start from now on. */
  void setListener(StatementListener listener);
}

package dev.tufa.core;

/** The kinds of failure, each with the SQLState that JDBC clients see. */
public enum ErrorCode {
  SYNTAX("42601"),
  /** The statement parses but makes no sense: an unknown name, a wrong type. */
  INVALID_QUERY("42000"),
  // Not 0A000, on which connection pools evict the connection.
  UNSUPPORTED("42809"),
  BAD_SETTING("22023"),
  BAD_SOURCE("58030"),
  /** The engine failed on the data, as in a cast that does not fit. */
  DATA("22000"),
  LIMIT_EXCEEDED("54000"),
  BUDGET_EXCEEDED("53400"),
  // Model failures are class 38, not 08: the connection itself is still good.
  MODEL_KEY("38001"),
  MODEL_UNAVAILABLE("38002"),
  MODEL_QUOTA("38003"),
  MODEL_DOWNLOAD("38004"),
  TOO_MANY_FAILURES("38005"),
  STORE("58000"),
  CANCELLED("57014"),
  /** A server's client tried to change something. */
  READ_ONLY("25006"),
  /** A server does not let this client in. */
  NOT_ADMITTED("28000"),
  /** A server cannot be reached, or no longer has the connection. */
  CONNECTION("08006"),
  INTERNAL("XX000");

  private final String sqlState;

  ErrorCode(String sqlState) {
    this.sqlState = sqlState;
  }

  public String sqlState() {
    return sqlState;
  }
}

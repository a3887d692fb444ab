package dev.tufa.jdbc.connection;

import com.google.common.base.Throwables;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.util.concurrent.TimeoutException;

/** Turns Tufa's failures into JDBC's. */
public final class Failures {
  private Failures() {}

  /** A JDBC call that may fail. */
  interface Call<T> {
    T make() throws SQLException;
  }

  /** Makes a call through Avatica, which buries a failure's message and drops its SQLState. */
  static <T> T translate(Call<T> call) throws SQLException {
    try {
      return call.make();
    } catch (SQLException | RuntimeException e) {
      throw toSql(e);
    }
  }

  public static SQLException toSql(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof TufaException known) {
        return toSql(known.code(), known.getMessage(), known);
      }
    }
    if (failure instanceof SQLException sql && sql.getCause() == null) {
      return sql;
    }
    String message = "Tufa met a fault of its own; please report it: ";
    return toSql(ErrorCode.INTERNAL, message + Throwables.getRootCause(failure), failure);
  }

  private static SQLException toSql(ErrorCode code, String message, Exception cause) {
    return switch (code) {
      case SYNTAX, INVALID_QUERY -> new SQLSyntaxErrorException(message, code.sqlState(), cause);
      case DATA -> new SQLDataException(message, code.sqlState(), cause);
      default ->
          cause.getCause() instanceof TimeoutException && code == ErrorCode.CANCELLED
              ? new SQLTimeoutException(message, code.sqlState(), cause)
              : new SQLException(message, code.sqlState(), cause);
    };
  }
}

package dev.tufa.jdbc.connection;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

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

  /** Makes a call that has no result. */
  static void run(Runnable action) throws SQLException {
    try {
      action.run();
    } catch (RuntimeException e) {
      throw toSql(e);
    }
  }

  /** Its state is not 0A000, on which pools evict the connection. */
  static SQLException unsupported(String message) {
    return new SQLFeatureNotSupportedException(message, ErrorCode.UNSUPPORTED.sqlState());
  }

  static SQLException misuse(String message) {
    return new SQLException(message, "HY024");
  }

  static SQLException closed(String what) {
    return new SQLException("The " + what + " is closed.", "HY010");
  }

  static void checkIndex(String what, int index, int count) throws SQLException {
    if (index < 1 || index > count) {
      throw noSuch(what, index, count);
    }
  }

  static SQLException noSuch(String what, int index, int count) {
    return new SQLException(
        "There is no %s %s. They are counted from 1, and there are %s."
            .formatted(what, index, count),
        "07009");
  }

  static void checkNotNegative(String what, long number) throws SQLException {
    if (number < 0) {
      throw misuse("The %s cannot be %s. Give 0 for no limit.".formatted(what, number));
    }
  }

  static SQLException noResult() {
    return new SQLException("The statement has no result. Run it with execute().", "02000");
  }

  /** A listener whose fault stops the statement under its own name, and not as one of Tufa's. */
  public static Consumer<Progress> blamed(Consumer<Progress> listener) {
    return step -> {
      try {
        listener.accept(step);
      } catch (RuntimeException e) {
        throw new TufaException(
            ErrorCode.CANCELLED,
            "The progress listener failed (%s), which stopped the statement. The answers that arrived are kept."
                .formatted(e),
            e);
      }
    };
  }

  /** A statement's closing line, as it travels beside its result or its failure. */
  public static SQLWarning costWarning(Cost cost) {
    return new SQLWarning(cost.summary(), "01T00");
  }

  /** No SQL at all gets the same message as an empty statement. */
  static String sql(@Nullable String sql) {
    return Strings.nullToEmpty(sql);
  }

  public static SQLException toSql(Exception failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof TufaException known) {
        return toSql(known.code(), known.getMessage(), known);
      }
    }
    if (failure instanceof SQLException sql
        && (sql.getCause() == null || sql.getSQLState() != null)) {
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

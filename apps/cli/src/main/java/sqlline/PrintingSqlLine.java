package sqlline;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Consumer;

/** A sqlline whose subclass may print results. It is in this package to reach sqlline's hook. */
public abstract class PrintingSqlLine extends SqlLine {
  /** Prints a result, or is false to leave that to sqlline. */
  protected abstract boolean printed(ResultSet rows, Consumer<String> lines) throws SQLException;

  @Override
  final int print(ResultSet rows, DispatchCallback callback) throws SQLException {
    return printed(rows, this::output) ? 0 : super.print(rows, callback);
  }
}

package dev.tufa.jdbc.connection;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** {@link java.sql.Wrapper} for objects that wrap nothing but themselves. */
final class Wrappers {
  private Wrappers() {}

  static boolean wraps(Object self, @Nullable Class<?> type) {
    return type != null && type.isInstance(self);
  }

  static <T> T unwrap(Object self, Class<T> type) throws SQLException {
    if (!wraps(self, type)) {
      throw Failures.misuse("This object is no " + type + ". Ask isWrapperFor first.");
    }
    return type.cast(self);
  }
}

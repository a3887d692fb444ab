package dev.tufa.agent.web.console;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;

/** The latest result of each of the latest tabs, so that an export runs nothing again. */
final class Results implements AutoCloseable {
  private static final int MOST_RESULTS = 16;
  private static final long MOST_BYTES = 256 << 20;

  private record Kept(int number, Spool spool) {}

  private final Cache<String, Kept> kept =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MOST_RESULTS)
          .<String, Kept>removalListener(gone -> requireNonNull(gone.getValue()).spool().close())
          .build();

  Spool start(String connection, int number) {
    var spool = new Spool(MOST_BYTES);
    kept.put(connection, new Kept(number, spool));
    return spool;
  }

  Spool of(String connection, int number) {
    Kept result = kept.getIfPresent(connection);
    if (result == null || result.number() != number) {
      throw gone();
    }
    return result.spool();
  }

  static TufaException gone() {
    return new TufaException(
        ErrorCode.INVALID_QUERY,
        "The server no longer has this result. Run the statement again; its stored answers are free.");
  }

  void drop(String connection) {
    kept.invalidate(connection);
  }

  @Override
  public void close() {
    kept.invalidateAll();
  }
}

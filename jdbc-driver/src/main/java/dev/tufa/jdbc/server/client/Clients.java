package dev.tufa.jdbc.server.client;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ticker;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.Gateway;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A server's open connections, by the ids that their clients chose. */
public final class Clients implements AutoCloseable {
  private static final int LONGEST_ID = 200;

  private final Function<Map<String, String>, Gateway> opener;
  private final Limits limits;
  private final Executor threads;
  private final Ticker ticker;
  private final Map<String, Client> open = new ConcurrentHashMap<>();
  private boolean closed;

  /** The opener is given a client's settings. */
  public Clients(
      Function<Map<String, String>, Gateway> opener,
      Limits limits,
      Executor threads,
      Ticker ticker) {
    this.opener = opener;
    this.limits = limits;
    this.threads = threads;
    this.ticker = ticker;
  }

  /** Does nothing the second time, since the request may have been resent. */
  public synchronized void open(String id, Map<String, String> settings) {
    checkId(id);
    if (closed) {
      throw gone();
    }
    Client known = open.get(id);
    if (known != null) {
      checkArgument(known.settings().equals(settings), "the connection's id is taken");
    } else if (open.size() >= limits.connections()) {
      throw new TufaException(
          ErrorCode.CONNECTION,
          "The server has its most connections open, %s. Close some, or try again later."
              .formatted(limits.connections()));
    } else {
      open.put(id, new Client(opener.apply(settings), settings, limits, threads, ticker));
    }
  }

  /** Does a request's work, during which the connection is not idle. */
  public <T> T with(String id, Function<Client, T> work) {
    checkId(id);
    Client client = open.get(id);
    if (client == null) {
      throw gone();
    }
    return client.attendance().during(() -> work.apply(client));
  }

  private static void checkId(@Nullable String id) {
    checkArgument(
        id != null && id.length() <= LONGEST_ID,
        "it needs a connection id of at most %s characters",
        LONGEST_ID);
  }

  static TufaException gone() {
    return new TufaException(
        ErrorCode.CONNECTION,
        "The server no longer has this connection: it was closed or long idle, or the server has restarted. Connect again.");
  }

  /** Stops what nobody is waiting for, and closes what nobody uses. */
  public void sweep() {
    open.forEach(
        (id, client) -> {
          client.cancelAbandoned();
          if (client.attendance().absentFor(limits.idle()) && open.remove(id, client)) {
            threads.execute(client::close);
          }
        });
  }

  public void close(String id) {
    checkId(id);
    Optional.ofNullable(open.remove(id)).ifPresent(Client::close);
  }

  @Override
  public synchronized void close() {
    closed = true;
    open.values().forEach(Client::cancelAll);
    open.keySet().forEach(this::close);
  }
}

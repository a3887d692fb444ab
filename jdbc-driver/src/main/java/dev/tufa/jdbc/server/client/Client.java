package dev.tufa.jdbc.server.client;

import com.google.common.base.Ticker;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.connection.Gateway;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;

/** One client's connection, and its statements by number. */
public final class Client {
  private final Gateway gateway;
  private final Map<String, String> settings;
  private final Limits limits;
  private final Executor threads;
  private final Ticker ticker;
  private final Attendance attendance;
  private final Map<Integer, Optional<Order>> statements = new HashMap<>();
  private final Map<Integer, Work> works = new ConcurrentHashMap<>();
  private int lastNumber;
  private boolean closed;

  Client(
      Gateway gateway,
      Map<String, String> settings,
      Limits limits,
      Executor threads,
      Ticker ticker) {
    this.gateway = gateway;
    this.settings = settings;
    this.limits = limits;
    this.threads = threads;
    this.ticker = ticker;
    this.attendance = new Attendance(ticker);
  }

  public Gateway gateway() {
    return gateway;
  }

  Map<String, String> settings() {
    return settings;
  }

  Attendance attendance() {
    return attendance;
  }

  /** Opens a statement under a number of the server's choosing, perhaps as a prepared one. */
  public synchronized int newStatement(Optional<Order> prepared) {
    admit(++lastNumber, prepared);
    return lastNumber;
  }

  private void admit(int number, Optional<Order> prepared) {
    if (closed) {
      throw Clients.gone();
    }
    if (!statements.containsKey(number) && statements.size() >= limits.statements()) {
      throw new TufaException(
          ErrorCode.LIMIT_EXCEEDED,
          "A connection may have at most %s statements open. Close each when it is done."
              .formatted(limits.statements()));
    }
    statements.putIfAbsent(number, prepared);
  }

  public synchronized Order prepared(int number) {
    return statements.getOrDefault(number, Optional.empty()).orElseThrow(Client::noStatement);
  }

  /**
   * Starts a statement's work in place of any earlier. The same order again, before its outcome was
   * collected, is a resent request, and gets the work that is there.
   */
  public synchronized Work start(int number, Order order) {
    admit(number, Optional.empty());
    Work earlier = works.get(number);
    if (earlier != null) {
      if (earlier.stillOwes(order)) {
        return earlier;
      }
      earlier.close();
    }
    var work = new Work(gateway, order, threads, ticker);
    works.put(number, work);
    return work;
  }

  /**
   * For a client that never uses a number twice, so that a known one is always a resent request.
   */
  public synchronized Work startOnce(int number, Order order) {
    return works.containsKey(number) ? work(number) : start(number, order);
  }

  public Work work(int number) {
    return Optional.ofNullable(works.get(number)).orElseThrow(Client::noStatement);
  }

  private static TufaException noStatement() {
    return new TufaException(
        ErrorCode.INVALID_QUERY, "The statement is not open on the server. Run it again.");
  }

  public synchronized void release(int number) {
    statements.remove(number);
    Optional.ofNullable(works.remove(number)).ifPresent(Work::close);
  }

  void cancelAbandoned() {
    works.values().forEach(work -> work.cancelIfAbandonedFor(limits.abandoned()));
  }

  void cancelAll() {
    works.values().forEach(Work::cancel);
  }

  /** Stops running statements before the engine goes from under them. */
  synchronized void close() {
    closed = true;
    try (gateway) {
      cancelAll();
      works.values().forEach(Work::close);
    }
  }
}

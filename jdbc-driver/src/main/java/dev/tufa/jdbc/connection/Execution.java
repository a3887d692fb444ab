package dev.tufa.jdbc.connection;

import static java.util.Objects.requireNonNull;

import dev.tufa.Cost;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.planner.engine.Column;
import dev.tufa.planner.engine.Rows;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One run of a statement, from its long work to the closing of its rows. */
final class Execution implements RowSource {
  private static final String WARNING_STATE = "01000";

  private static final String SET_STATE = "01T01";

  private final StatementListener listener;
  private final Job job;
  private final Assignments assignments;
  private final AtomicBoolean finished = new AtomicBoolean();
  private volatile boolean cancelled;
  private volatile boolean timedOut;
  private volatile @Nullable SQLWarning warnings;
  private volatile @Nullable Rows rows;
  private long rowsRead;
  private boolean exhausted;

  Execution(Gateway gateway, StatementListener listener, Assignments assignments) {
    this.assignments = assignments;
    this.listener = listener;
    this.job = gateway.newJob(Failures.blamed(listener::progressed));
  }

  Optional<List<Column>> execute(
      String sql, List<@Nullable Object> parameters, long maxRows, int timeoutSeconds) {
    CompletableFuture<Void> alarm = alarm(timeoutSeconds);
    try {
      Optional<Rows> result = job.execute(sql, parameters, maxRows);
      rows = result.orElse(null);
      return result.map(Rows::columns);
    } catch (TufaException e) {
      throw timedOut && e.code() == ErrorCode.CANCELLED ? timeout(timeoutSeconds) : e;
    } finally {
      alarm.complete(null);
      report();
    }
  }

  /** Unless rows are handed over, nobody else will close this. */
  private void report() {
    boolean handedOver = false;
    try {
      warnings = chain();
      listener.executed();
      handedOver = rows != null;
    } finally {
      if (!handedOver) {
        close();
      }
    }
  }

  /** Cancels the run unless it is completed in time. */
  private CompletableFuture<Void> alarm(int seconds) {
    var alarm = new CompletableFuture<Void>();
    if (seconds > 0) {
      var unused =
          alarm
              .orTimeout(seconds, TimeUnit.SECONDS)
              .exceptionally(
                  late -> {
                    timedOut = true;
                    cancel();
                    return null;
                  });
    }
    return alarm;
  }

  private static TufaException timeout(int seconds) {
    return new TufaException(
        ErrorCode.CANCELLED,
        "The statement passed its time limit of %s s. The answers that arrived are kept, so running it again goes on from there."
            .formatted(seconds),
        new TimeoutException());
  }

  private @Nullable SQLWarning chain() {
    Cost cost = job.cost();
    List<SQLWarning> chain = new ArrayList<>();
    cost.warnings().forEach(warning -> chain.add(new SQLWarning(warning, WARNING_STATE)));
    if (job.semantic()) {
      // A statement that failed may have lost its connection.
      if (rows != null) {
        assignments.warning().ifPresent(warning -> chain.add(new SQLWarning(warning, SET_STATE)));
      }
      chain.add(Failures.costWarning(cost));
    }
    for (int i = 1; i < chain.size(); i++) {
      chain.get(i - 1).setNextWarning(chain.get(i));
    }
    return chain.isEmpty() ? null : chain.get(0);
  }

  @Nullable SQLWarning warnings() {
    return warnings;
  }

  void clearWarnings() {
    warnings = null;
  }

  @Override
  public boolean next() {
    if (exhausted) {
      return false;
    }
    if (cancelled) {
      throw Cancellation.exception();
    }
    exhausted = !requireNonNull(rows).next();
    rowsRead += exhausted ? 0 : 1;
    return !exhausted;
  }

  @Override
  public @Nullable Object get(int column) {
    if (rowsRead == 0 || exhausted) {
      throw RowSource.noRow();
    }
    return requireNonNull(rows).get(column);
  }

  void cancel() {
    if (!finished.get()) {
      cancelled = true;
      job.cancel();
    }
  }

  @Override
  public void close() {
    if (!finished.getAndSet(true)) {
      Optional.ofNullable(rows).ifPresent(Rows::close);
      listener.finished(job.cost(), exhausted ? OptionalLong.of(rowsRead) : OptionalLong.empty());
    }
  }
}

package dev.tufa.core.store;

import dev.tufa.core.Cancellation;
import dev.tufa.core.Fingerprint;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/**
 * The work that is in hand for one store. Whoever wants the same waits for it, and then finds it in
 * the store.
 */
public final class Claims {
  private static final Duration POLL = Duration.ofMillis(20);

  private final Map<Fingerprint, CompletableFuture<Void>> held = new HashMap<>();
  private final LockFile processes;
  private final Duration patience;

  /** Another process is waited for only so long, since it may have been suspended. */
  Claims(LockFile processes, Duration patience) {
    this.processes = processes;
    this.patience = patience;
  }

  /** Held until the work is saved, or given up. */
  public interface Claim extends AutoCloseable {
    @Override
    void close();
  }

  /**
   * Waits until no process holds any of the keys. It takes all or none, so two callers cannot
   * deadlock.
   */
  public Claim take(List<Fingerprint> keys, Cancellation cancellation) {
    var mine = new CompletableFuture<Void>();
    for (var other = tryTake(keys, mine); other.isPresent(); other = tryTake(keys, mine)) {
      await(other.get(), cancellation);
    }
    try {
      Claim amongProcesses = takeFromOthers(keys, cancellation);
      return () -> {
        amongProcesses.close();
        release(keys, mine);
      };
    } catch (RuntimeException e) {
      release(keys, mine);
      throw e;
    }
  }

  /** Takes the key unless a thread of any process holds it. */
  public Optional<Claim> takeIfFree(Fingerprint key) {
    List<Fingerprint> keys = List.of(key);
    var mine = new CompletableFuture<Void>();
    if (tryTake(keys, mine).isPresent()) {
      return Optional.empty();
    }
    Optional<Claim> amongProcesses = processes.tryTake(keys);
    if (amongProcesses.isEmpty()) {
      release(keys, mine);
    }
    return amongProcesses.map(
        claim ->
            () -> {
              claim.close();
              release(keys, mine);
            });
  }

  private Claim takeFromOthers(List<Fingerprint> keys, Cancellation cancellation) {
    Optional<Claim> claim = processes.tryTake(keys);
    for (long polls = patience.dividedBy(POLL); claim.isEmpty() && polls > 0; polls--) {
      await(
          new CompletableFuture<Void>()
              .completeOnTimeout(null, POLL.toMillis(), TimeUnit.MILLISECONDS),
          cancellation);
      claim = processes.tryTake(keys);
    }
    return claim.orElse(() -> {});
  }

  /**
   * The first in this process holds the key. The others wait for that one, and then go on together.
   */
  public Claim leadOrFollow(Fingerprint key, Runnable onWait, Cancellation cancellation) {
    var mine = new CompletableFuture<Void>();
    Optional<CompletableFuture<Void>> leader = tryTake(List.of(key), mine);
    if (leader.isEmpty()) {
      return () -> release(List.of(key), mine);
    }
    onWait.run();
    await(leader.get(), cancellation);
    return () -> {};
  }

  /** Gives the claim that stands in the way, if there is one. */
  private synchronized Optional<CompletableFuture<Void>> tryTake(
      List<Fingerprint> keys, CompletableFuture<Void> mine) {
    Optional<CompletableFuture<Void>> other =
        keys.stream().map(held::get).filter(Objects::nonNull).findFirst();
    if (other.isEmpty()) {
      keys.forEach(key -> held.put(key, mine));
    }
    return other;
  }

  private synchronized void release(List<Fingerprint> keys, CompletableFuture<Void> mine) {
    keys.forEach(key -> held.remove(key, mine));
    mine.complete(null);
  }

  @SuppressWarnings("try") // The registration only has to last as long as the wait.
  private static void await(CompletableFuture<Void> other, Cancellation cancellation) {
    CompletableFuture<Void> wait = other.copy();
    try (var unused = cancellation.onCancel(() -> wait.complete(null))) {
      wait.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
    cancellation.check();
  }
}

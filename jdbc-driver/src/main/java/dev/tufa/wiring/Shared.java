package dev.tufa.wiring;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps one resource for each key, for as long as anybody holds a lease on it. */
final class Shared<K, V> {
  private final Consumer<V> closer;
  private final Map<K, V> open = new HashMap<>();
  private final Multiset<K> holders = HashMultiset.create();

  /** A resource, and how to give it back, which must be done once. */
  record Lease<V>(V value, Runnable release) implements AutoCloseable {
    @Override
    public void close() {
      release.run();
    }
  }

  Shared(Consumer<V> closer) {
    this.closer = closer;
  }

  synchronized Lease<V> lease(K key, Supplier<V> opener) {
    V value = open.computeIfAbsent(key, unused -> opener.get());
    holders.add(key);
    return new Lease<>(value, () -> release(key).ifPresent(closer));
  }

  private synchronized Optional<V> release(K key) {
    return holders.remove(key, 1) == 1 ? Optional.ofNullable(open.remove(key)) : Optional.empty();
  }
}

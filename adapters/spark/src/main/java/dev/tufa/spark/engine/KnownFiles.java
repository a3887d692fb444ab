package dev.tufa.spark.engine;

import com.google.common.collect.MapMaker;
import dev.tufa.planner.engine.ForwardingTable;
import dev.tufa.planner.engine.Table;
import dev.tufa.spark.cluster.Cluster;
import java.lang.ref.Cleaner;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * What statements have found out or copied for a file, for as long as its table is in use. A file
 * that changes becomes another table, so nothing here can be stale.
 */
final class KnownFiles implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Cluster cluster;
  private final Map<Table, Boolean> readable = new MapMaker().weakKeys().makeMap();
  private final Map<Table, Copy> copies = new MapMaker().weakKeys().makeMap();

  private record Copy(String location, Cleaner.Cleanable deletion) {}

  KnownFiles(Cluster cluster) {
    this.cluster = cluster;
  }

  boolean isReadable(Table table, BooleanSupplier check) {
    Table file = ForwardingTable.innermost(table);
    if (!readable.containsKey(file)) {
      readable.put(file, check.getAsBoolean());
    }
    return readable.getOrDefault(file, false);
  }

  /** No statement waits for another's copy, since it could then not be cancelled. */
  String copy(Table table, Supplier<String> upload) {
    Table file = ForwardingTable.innermost(table);
    Copy known = copies.get(file);
    if (known != null) {
      return known.location();
    }
    String location = upload.get();
    var made = new Copy(location, CLEANER.register(file, deletion(cluster, location)));
    Copy earlier = copies.putIfAbsent(file, made);
    if (earlier == null) {
      return location;
    }
    made.deletion().clean();
    return earlier.location();
  }

  private static Runnable deletion(Cluster cluster, String location) {
    return () -> cluster.delete(location);
  }

  @Override
  public void close() {
    List.copyOf(copies.values()).forEach(copy -> copy.deletion().clean());
    copies.clear();
  }
}

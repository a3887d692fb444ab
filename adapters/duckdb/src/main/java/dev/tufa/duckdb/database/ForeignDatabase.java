package dev.tufa.duckdb.database;

import dev.tufa.core.TufaException;
import dev.tufa.planner.engine.SavedView;
import dev.tufa.planner.engine.Shelf;
import dev.tufa.planner.engine.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A database among the sources. It is not contacted until its contents are wanted. */
public abstract class ForeignDatabase implements AutoCloseable {
  /** A tool that browses makes many calls in a row, and each lists the tables. */
  private static final Duration FRESH = Duration.ofSeconds(5);

  /** Nor should each of those calls wait for a database that is down. */
  private static final Duration LEFT_ALONE = Duration.ofSeconds(60);

  private final String name;
  private volatile @Nullable Memory memory;

  /** What a database holds. */
  public record Contents(List<Table> tables, List<SavedView> views) {
    static final Contents NONE = new Contents(List.of(), List.of());
  }

  private record Memory(Contents contents, Instant until, Optional<String> fault) {}

  protected ForeignDatabase(String name) {
    this.name = name;
  }

  public final String name() {
    return name;
  }

  protected abstract Contents list();

  /** Where the new tables of one of its schemas go. */
  protected abstract Shelf shelf(String schema, boolean writable);

  @Override
  public abstract void close();

  /** What it holds now. */
  final Contents fresh() {
    Contents contents = list();
    memory = new Memory(contents, Instant.now().plus(FRESH), Optional.empty());
    return contents;
  }

  /** What it held a moment ago; nothing, if it cannot be reached. */
  final Contents recent() {
    Memory last = memory;
    try {
      return last != null && Instant.now().isBefore(last.until()) ? last.contents() : fresh();
    } catch (TufaException down) {
      memory =
          new Memory(Contents.NONE, Instant.now().plus(LEFT_ALONE), Optional.of(down.getMessage()));
      return Contents.NONE;
    }
  }

  /** Why it last seemed to hold nothing. */
  final Optional<String> fault() {
    return Optional.ofNullable(memory).flatMap(Memory::fault);
  }

  /** To be called when its tables, or what is known of their columns, have changed. */
  public final void forget() {
    memory = null;
  }
}

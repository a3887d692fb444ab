package dev.tufa.core.store;

import dev.tufa.core.Cancellation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file of the store that only a write makes. With no folder it is in memory, until closed. */
final class LazyFile implements AutoCloseable {
  private final Optional<Path> folder;
  private final String name;
  private final Consumer<Database> prepare;
  private @Nullable Database database;
  private boolean closed;

  LazyFile(Optional<Path> folder, String name, Consumer<Database> prepare) {
    this.folder = folder;
    this.name = name;
    this.prepare = prepare;
  }

  /** One whose every write is on the disk when it returns. */
  static LazyFile synced(Optional<Path> folder, String name, int version, String tables) {
    return new LazyFile(
        folder,
        name,
        database -> {
          Format.prepare(database, name, version, tables);
          database.syncEachWrite();
        });
  }

  boolean isLasting() {
    return folder.isPresent();
  }

  synchronized Optional<Database> existing() {
    return database != null || folder.filter(path -> Files.exists(path.resolve(name))).isPresent()
        ? Optional.of(open())
        : Optional.empty();
  }

  synchronized Database open() {
    if (closed) {
      throw Cancellation.exception();
    } else if (database == null) {
      database = folder.map(this::inFolder).orElseGet(this::inMemory);
    }
    return database;
  }

  private Database inFolder(Path path) {
    var file = new StoreFile(path, name, StoreFile.LEAST_ROOM);
    file.makeFolder();
    // It is small enough to be checked whoever else has it open.
    return file.open(/* alone= */ true, prepare);
  }

  private Database inMemory() {
    Database made = Database.inMemory();
    prepare.accept(made);
    return made;
  }

  @Override
  public synchronized void close() {
    if (database != null && !closed) {
      database.close();
    }
    closed = true;
  }
}

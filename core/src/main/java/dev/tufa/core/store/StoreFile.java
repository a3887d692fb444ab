package dev.tufa.core.store;

import dev.tufa.core.TufaException;
import dev.tufa.core.disk.NativeCopies;
import dev.tufa.core.disk.WorkFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One of the store's SQLite files: how it is opened, and whether its disk can take more. */
public final class StoreFile {
  static final String ANSWERS = "answers.sqlite";
  static final String CATALOG = "catalog.sqlite";
  static final String EVENTS = "events.sqlite";
  static final String MEMORIES = "memories.sqlite";

  /** Several times what the log and the replies in flight take. */
  static final long LEAST_ROOM = 16L << 20;

  private static final int HEADER_BYTES = 100;

  private final Path folder;
  private final Path file;
  private final long leastRoom;
  private String identity = "";

  StoreFile(Path folder, String name, long leastRoom) {
    this.folder = folder;
    this.file = folder.resolve(name);
    this.leastRoom = leastRoom;
  }

  /**
   * Whether a file is a store's, told without opening it. Closing it again would free SQLite's
   * locks on it, and another process could then delete the log that this one writes.
   */
  public static boolean isOne(Path file) {
    return Stream.of(ANSWERS, CATALOG, EVENTS, MEMORIES).anyMatch(file::endsWith)
        && Files.exists(file.resolveSibling(LockFile.NAME));
  }

  /** Makes the folder and its lock file, if need be. */
  void makeFolder() {
    try {
      Files.createDirectories(folder, WorkFolder.ownerOnly(folder));
      folder.resolve(LockFile.NAME).toFile().createNewFile();
    } catch (IOException e) {
      if (!Files.exists(file)) {
        throw (isFull() ? Trouble.FULL : Trouble.UNWRITABLE).in(folder, e);
      }
    }
  }

  /**
   * Opens the file, to be read only if its disk allows no more.
   *
   * @param alone whether any log was left behind, and is not that of a process at work
   * @param prepare checks the format, and makes the tables of a new file
   */
  Database open(boolean alone, Consumer<Database> prepare) {
    if (hasLog() && file.toFile().length() < HEADER_BYTES) {
      // SQLite would start afresh, and delete the log.
      throw Trouble.DAMAGED.in(folder, null);
    } else if (alone && hasLog()) {
      // A log of another copy of the file would be written into this one, and spoil it for good.
      try (Database reader = connect("?mode=ro", trouble -> trouble)) {
        reader.checkPages();
      }
    }
    Database database = openEitherWay(prepare);
    identity = describe(BasicFileAttributes::fileKey);
    return database;
  }

  private Database openEitherWay(Consumer<Database> prepare) {
    try {
      return prepared(
          connect("", trouble -> trouble != Trouble.DAMAGED && isFull() ? Trouble.FULL : trouble),
          prepare);
    } catch (TufaException e) {
      if (!(e.getCause() instanceof SQLException cause)
          || EnumSet.of(Trouble.DAMAGED, Trouble.LOCKED).contains(Trouble.of(cause))
          || !Files.isRegularFile(file)
          || hasLog()) {
        throw e;
      }
      // Even a reader makes two files beside this one, unless it takes it to be unchanging.
      String state = state();
      Database frozen =
          connect("?immutable=1", trouble -> state.equals(state()) ? trouble : Trouble.MOVED);
      frozen.refuseWrites(
          new TufaException(
              e.code(),
              e.getMessage() + " This connection only reads the store from now on.",
              cause));
      return prepared(frozen, prepare);
    }
  }

  private static Database prepared(Database database, Consumer<Database> prepare) {
    try {
      prepare.accept(database);
      return database;
    } catch (TufaException e) {
      database.close();
      throw e;
    }
  }

  private Database connect(String options, Function<Trouble, Trouble> diagnosis) {
    try {
      // As a URI, a question mark in the folder's name cannot start SQLite's options.
      return new Database("jdbc:sqlite:" + file.toUri() + options, folder.toString(), diagnosis);
    } finally {
      NativeCopies.deleteLoaded();
    }
  }

  /** Fails unless the open file is still in its place, on a disk with room to spare. */
  void checkRoom() {
    if (!identity.equals(describe(BasicFileAttributes::fileKey))) {
      throw Trouble.MOVED.in(folder, null);
    } else if (isFull()) {
      throw Trouble.FULL.in(folder, null);
    }
  }

  /** A disk that does not tell its size has none. */
  private boolean isFull() {
    return folder.toFile().getUsableSpace() < leastRoom && folder.toFile().getTotalSpace() > 0;
  }

  private boolean hasLog() {
    return Path.of(file + "-wal").toFile().length() > 0;
  }

  private String state() {
    return describe(facts -> List.of(facts.size(), facts.lastModifiedTime()));
  }

  private String describe(Function<BasicFileAttributes, Object> fact) {
    try {
      return Objects.toString(fact.apply(Files.readAttributes(file, BasicFileAttributes.class)));
    } catch (IOException gone) {
      return "";
    }
  }
}

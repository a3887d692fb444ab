package dev.tufa.duckdb.files;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.WorkFolder;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;

/** An engine's temporary folder, for what it spills and for clean copies of files. */
public final class Scratch implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final WorkFolder folder;
  private final Path path;

  public Scratch() {
    try {
      folder = WorkFolder.in(parent(), "tufa-");
      path = folder.path();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static Path parent() {
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  /** What to say when nothing more can be written there. */
  public static TufaException failure(Exception cause) {
    return new TufaException(
        ErrorCode.LIMIT_EXCEEDED,
        "Cannot write in the temporary folder %s (%s). Make room there, or name another with Java's -Djava.io.tmpdir."
            .formatted(parent(), cause.getMessage()),
        cause);
  }

  public Path path() {
    return path;
  }

  /** A new file that only this user can read. It lasts as long as its owner is in use. */
  Path newFile(Object owner) throws IOException {
    Path file = Files.createTempFile(folder.path(), "copy", "");
    CLEANER.register(owner, () -> file.toFile().delete());
    return file;
  }

  @Override
  public void close() {
    folder.close();
  }
}

package dev.tufa.duckdb.files;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;

/** An engine's temporary folder, for what it spills and for clean copies of files. */
public final class Scratch implements AutoCloseable {
  private static final Cleaner CLEANER = Cleaner.create();

  private final Path folder;

  /** The folder is made when it is first needed. */
  public Scratch(Path folder) {
    this.folder = folder;
  }

  /** A new file that only this user can read. It lasts as long as its owner is in use. */
  Path newFile(Object owner) throws IOException {
    Path file = Files.createTempFile(Files.createDirectories(folder), "copy", "");
    CLEANER.register(owner, () -> file.toFile().delete());
    return file;
  }

  @Override
  public void close() {
    try {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    } catch (IOException neverMade) {
      // Or it cannot be removed, which is no reason to fail a connection's end.
    }
  }
}

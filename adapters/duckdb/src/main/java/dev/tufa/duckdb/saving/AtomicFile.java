package dev.tufa.duckdb.saving;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.UUID;
import java.util.function.BooleanSupplier;

/** Writes a file beside its place, and moves it there only once it is whole and on the disk. */
final class AtomicFile {
  private static final String PREFIX = ".tufa-";
  private static final String SUFFIX = ".tmp";

  /** A draft that has not grown for so long was left by a process that died. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  /** Fills a draft. */
  interface Content {
    void write(Path draft) throws IOException;
  }

  private AtomicFile() {}

  /** The test is made at the last moment, and only if the file exists. */
  static void write(Path file, BooleanSupplier mayReplace, Content content) {
    Path draft = file.resolveSibling(PREFIX + UUID.randomUUID() + SUFFIX);
    try {
      try {
        sweep(Files.createDirectories(requireNonNull(file.getParent())));
        content.write(draft);
        try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
          channel.force(true);
        }
        if (Files.exists(file) && mayReplace.getAsBoolean()) {
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.move(draft, file);
        }
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  static TufaException failure(Path file, IOException cause) {
    String why =
        cause instanceof FileAlreadyExistsException
            ? "something else has that name"
            : cause.toString();
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "Cannot write %s (%s), so it is as it was. Check that the folder may be written and has room, and that no program has the file open."
            .formatted(file, why),
        cause);
  }

  private static void sweep(Path folder) throws IOException {
    long oldest = System.currentTimeMillis() - ABANDONED.toMillis();
    try (var drafts = Files.newDirectoryStream(folder, PREFIX + "*" + SUFFIX)) {
      for (Path draft : drafts) {
        if (draft.toFile().lastModified() < oldest) {
          Files.deleteIfExists(draft);
        }
      }
    }
  }
}

package dev.tufa.duckdb.saving;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.disk.FullDisk;
import dev.tufa.core.disk.WorkFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.BooleanSupplier;

/** Writes a file beside its place, and moves it there only once it is whole and on the disk. */
final class AtomicFile {
  private static final String PREFIX = ".tufa-";

  /** Fills a draft. */
  interface Content {
    void write(Path draft) throws IOException;
  }

  private AtomicFile() {}

  /** The test is made at the last moment, and only if the file exists. */
  static void write(Path file, BooleanSupplier mayReplace, Content content) {
    try (var work =
        WorkFolder.in(Files.createDirectories(requireNonNull(file.getParent())), PREFIX)) {
      Path draft = work.path().resolve("draft.tmp");
      content.write(draft);
      try (var channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
      if (Files.exists(file) && mayReplace.getAsBoolean()) {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.move(draft, file);
      }
    } catch (IOException e) {
      throw failure(file, e);
    } catch (TufaException e) {
      throw e.code() != ErrorCode.LIMIT_EXCEEDED && FullDisk.caused(e) ? failure(file, e) : e;
    }
  }

  static TufaException failure(Path file, Exception cause) {
    String why =
        cause instanceof FileAlreadyExistsException
            ? "something else has that name"
            : FullDisk.caused(cause) ? "there is no room" : cause.toString();
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "Cannot write %s (%s), so it is as it was. Check that the folder may be written and has room, and that no program has the file open."
            .formatted(file, why),
        cause);
  }
}

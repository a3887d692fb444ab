package dev.tufa.duckdb.files;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import dev.tufa.duckdb.Found;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The lines that a text file once had. A log that is only added to still starts with them. */
public record Prefix(Path file, long size, HashCode checksum, Object options) {
  /** All of the file as it is now. Empty if it is packed, or its last line may be half written. */
  public static Optional<Prefix> of(Path file) {
    try {
      long size = Files.size(file);
      ByteSource bytes = MoreFiles.asByteSource(file).slice(0, size);
      return !TextFile.isPacked(file)
              && size > 0
              && Arrays.equals(bytes.slice(size - 1, 1).read(), new byte[] {'\n'})
          ? Optional.of(new Prefix(file, size, bytes.hash(Hashing.crc32c()), optionsOf(file)))
          : Optional.empty();
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }

  /** Says whether the file still had these lines, and the options that they were read with. */
  boolean copyTo(Path copy) throws IOException {
    return options.equals(optionsOf(file))
        && MoreFiles.asByteSource(file).slice(0, size).copyTo(MoreFiles.asByteSink(copy)) == size
        && MoreFiles.asByteSource(copy).hash(Hashing.crc32c()).equals(checksum);
  }

  private static Object optionsOf(Path file) {
    return Found.stateOf(Options.fileOf(file));
  }
}

package dev.tufa.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;

/**
 * A model's file on disk. Hashing a gigabyte at every start would be slow, so a note beside the
 * file records the size and time that it had when its checksum was last found right.
 */
record CheckedFile(Path path, HubModel.File expected) {
  boolean isKnownGood() throws IOException {
    return Files.exists(path)
        && Files.exists(note())
        && Arrays.equals(Files.readAllBytes(note()), stamp());
  }

  /** Makes the candidate this file, if it has the right content. */
  boolean adopt(Path candidate) throws IOException {
    if (candidate.toFile().length() != expected.size()
        || !MoreFiles.asByteSource(candidate)
            .hash(Hashing.sha256())
            .toString()
            .equals(expected.sha256())) {
      return false;
    }
    if (!candidate.equals(path)) {
      Files.move(candidate, path, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.write(note(), stamp());
    return true;
  }

  Path sibling(String suffix) {
    return path.resolveSibling(expected.name() + suffix);
  }

  private Path note() {
    return sibling(".checked");
  }

  private byte[] stamp() throws IOException {
    String stamp =
        "v1 "
            + expected.sha256()
            + " "
            + Files.size(path)
            + " "
            + Files.getLastModifiedTime(path).toMillis();
    return stamp.getBytes(UTF_8);
  }
}

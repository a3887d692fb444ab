package dev.tufa.core.image;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * An image file among the sources.
 *
 * @param name its path in its table, for messages; no model sees it
 * @param content the SHA-256 of its bytes
 */
public record Image(String name, Path file, String mediaType, int size, HashCode content) {
  /** A guess at what one costs. Providers differ widely, so the first replies correct it. */
  public static final int TOKENS = 1_600;

  public static Image of(String name, Path file, String mediaType, byte[] bytes) {
    return new Image(name, file, mediaType, bytes.length, Hashing.sha256().hashBytes(bytes));
  }

  /** The very bytes that its answers are stored under, whatever has become of the file. */
  public byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(size);
      if (Hashing.sha256().hashBytes(bytes).equals(content)) {
        return bytes;
      }
      throw changed();
    } catch (IOException e) {
      throw changed();
    }
  }

  private TufaException changed() {
    return new TufaException(
        ErrorCode.BAD_SOURCE,
        "The image %s changed while the statement ran. Run it again; the answers so far are kept."
            .formatted(file));
  }
}

package dev.tufa.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.image.Image;
import dev.tufa.core.image.Tickets;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** 128 bits of SHA-256, which stand in for a text. They are stored, so they must never change. */
public record Fingerprint(long high, long low) implements Serializable {
  public static Fingerprint of(String... parts) {
    return of(Arrays.asList(parts));
  }

  /** Each part is hashed behind its length, so that no two lists share their bytes. */
  public static Fingerprint of(List<String> parts) {
    Hasher hasher = Hashing.sha256().newHasher();
    for (String part : parts) {
      List<Image> images = Tickets.images(part);
      // An image is known by its content, behind a length that no text has.
      images.forEach(image -> hasher.putInt(-1).putBytes(image.content().asBytes()));
      byte[] bytes =
          (images.isEmpty() ? part : Tickets.replace(part, image -> "\0")).getBytes(UTF_8);
      hasher.putInt(bytes.length).putBytes(bytes);
    }
    return fromBytes(hasher.hash().asBytes());
  }

  /** The fingerprint of this followed by another, as of a pair of texts. */
  public Fingerprint then(Fingerprint next) {
    Hasher hasher = Hashing.sha256().newHasher().putBytes(toBytes()).putBytes(next.toBytes());
    return fromBytes(hasher.hash().asBytes());
  }

  public static Fingerprint fromBytes(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return new Fingerprint(buffer.getLong(), buffer.getLong());
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(2 * Long.BYTES).putLong(high).putLong(low).array();
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(toBytes());
  }
}

package dev.tufa.models.embedding;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import dev.tufa.core.Fingerprint;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VectorCacheTest {
  private static final Fingerprint KEY = Fingerprint.of("text");
  private static final float[] VECTOR = {0.123f, -0.456f};

  private Path file;

  @BeforeEach
  void chooseFile(@TempDir Path folder) {
    file = folder.resolve("my vectors é#%/vectors.sqlite");
  }

  @Test
  void isSharedBetweenConnections() {
    try (var one = new VectorCache(file);
        var other = new VectorCache(file)) {
      assertThat(other.read(List.of(KEY))).isEmpty();
      one.write(Map.of(KEY, VECTOR));
      assertThat(other.read(List.of(KEY)).get(KEY)).isEqualTo(VECTOR);
      assertThat(other.read(List.of(new Fingerprint(KEY.high(), 0)))).isEmpty();
    }
  }

  @Test
  void aDamagedFileIsStartedAfresh() throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, "not a database ".repeat(100));
    assertThat(read()).isEmpty();
    write();
    assertThat(read()).containsKey(KEY);
  }

  @Test
  void aDamagedVectorIsAMiss() throws IOException {
    write();
    byte[] bytes = Files.readAllBytes(file);
    bytes[
            Bytes.indexOf(
                bytes,
                ByteBuffer.allocate(4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putFloat(VECTOR[0])
                    .array())] ^=
        1;
    Files.write(file, bytes);
    assertThat(read()).isEmpty();
    write();
    assertThat(read()).containsKey(KEY);
  }

  @Test
  void aFolderThatCannotBeMadeIsDoneWithout() throws IOException {
    Files.writeString(file.getParent(), "a file in the folder's way");
    write();
    assertThat(read()).isEmpty();
  }

  private void write() {
    try (var cache = new VectorCache(file)) {
      cache.write(Map.of(KEY, VECTOR));
    }
  }

  private Map<Fingerprint, float[]> read() {
    try (var cache = new VectorCache(file)) {
      return cache.read(List.of(KEY));
    }
  }
}

package dev.tufa.models.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** A file of 32-bit weights: the length of a JSON header, the header, and the tensors it lists. */
final class Safetensors implements Closeable {
  private final Path file;
  private final FileChannel channel;
  private final JsonNode header;
  private final long dataStart;

  /** Where in the file a tensor is. */
  record Tensor(List<Long> shape, long offset, long bytes) {}

  Safetensors(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file);
    long headerBytes = read(0, Long.BYTES).getLong();
    header = new ObjectMapper().readTree(read(Long.BYTES, headerBytes).array());
    dataStart = Long.BYTES + headerBytes;
  }

  Path file() {
    return file;
  }

  Tensor find(String name) {
    JsonNode entry = header.required(name);
    long start = entry.at("/data_offsets/0").asLong();
    long end = entry.at("/data_offsets/1").asLong();
    return new Tensor(
        entry.path("shape").valueStream().map(JsonNode::asLong).toList(),
        dataStart + start,
        end - start);
  }

  float[] row(Tensor matrix, int row) throws IOException {
    float[] values = new float[Math.toIntExact(matrix.shape().get(1))];
    long bytes = (long) values.length * Float.BYTES;
    read(matrix.offset() + row * bytes, bytes).asFloatBuffer().get(values);
    return values;
  }

  private ByteBuffer read(long offset, long bytes) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(Math.toIntExact(bytes)).order(ByteOrder.LITTLE_ENDIAN);
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, offset + buffer.position()) < 0) {
        throw new EOFException(file.getFileName() + " ends too soon");
      }
    }
    return buffer.flip();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

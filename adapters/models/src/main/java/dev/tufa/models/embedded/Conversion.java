package dev.tufa.models.embedded;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.disk.WorkFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** Makes, once, the files that ONNX Runtime loads out of the weights that the hub has. */
final class Conversion {
  static final String ORIGINAL = "model.safetensors";
  // Change the version with the graphs.
  static final String ENCODER = "encoder.v1.onnx";
  static final String DECODER = "decoder.v1.onnx";
  private static final String MATRICES = "matrices.v1.int8";

  private Conversion() {}

  private interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Processes that race here write the same bytes, and each file appears whole or not at all. */
  static void ensure(Path folder) throws IOException {
    if (Stream.of(ENCODER, DECODER, MATRICES).map(folder::resolve).allMatch(Files::exists)) {
      return;
    }
    try (var original = new Safetensors(folder.resolve(ORIGINAL))) {
      save(
          folder.resolve(MATRICES),
          matrices -> {
            var weights = new Weights(original, MATRICES, matrices);
            save(folder.resolve(ENCODER), out -> out.write(T5Graphs.encoder(weights)));
            save(folder.resolve(DECODER), out -> out.write(T5Graphs.decoder(weights)));
          });
    }
  }

  private static void save(Path file, Content content) throws IOException {
    try (var work = WorkFolder.in(requireNonNull(file.getParent()), "converting-")) {
      Path part = work.path().resolve("part");
      try (var channel =
          FileChannel.open(part, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(false);
      }
      Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
    }
  }
}

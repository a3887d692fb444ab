package dev.tufa.models.embedded;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import com.google.common.primitives.ImmutableLongArray;
import dev.tufa.models.onnx.LocalModel;
import dev.tufa.models.onnx.Network;
import dev.tufa.models.onnx.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The loaded model: it reads a prompt, and then scores the tokens that could go on a reply. */
final class FlanT5 implements LocalModel.Loaded {
  /** The longest prompt that it was trained on. */
  static final int MOST_TOKENS = 512;

  static final long END = 1;
  static final long UNKNOWN = 2;
  private static final long START = 0;

  private final Tokenizer tokenizer;
  private final Network encoder;
  private final Network decoder;

  FlanT5(Path folder) throws IOException {
    Conversion.ensure(folder);
    tokenizer = new Tokenizer(folder.resolve("tokenizer.json"));
    encoder = new Network(folder.resolve(Conversion.ENCODER));
    decoder = new Network(folder.resolve(Conversion.DECODER));
  }

  Tokenizer tokenizer() {
    return tokenizer;
  }

  Reading read(long[] prompt) {
    return new Reading(prompt);
  }

  /** A prompt that has been read, held in native memory. */
  final class Reading implements AutoCloseable {
    private final NDManager scope = encoder.newScope();
    private final NDList memory;

    private Reading(long[] prompt) {
      memory = encoder.run(inputs(prompt, Distances.bothWays(prompt.length)));
    }

    /** For each token, the logarithm of its odds of following those written, plus a constant. */
    float[] next(List<Long> written) {
      long[] tokens = ImmutableLongArray.builder().add(START).addAll(written).build().toArray();
      return decoder
          .run(inputs(tokens, Distances.backwards(tokens.length)).addAll(memory))
          .head()
          .toFloatArray();
    }

    private NDList inputs(long[] tokens, long[] distances) {
      return new NDList(
          Network.input(scope, T5Graphs.TOKENS, tokens, tokens.length),
          Network.input(scope, T5Graphs.DISTANCES, distances, tokens.length, tokens.length));
    }

    @Override
    public void close() {
      scope.close();
    }
  }

  @Override
  public void close() {
    decoder.close();
    encoder.close();
    tokenizer.close();
  }
}

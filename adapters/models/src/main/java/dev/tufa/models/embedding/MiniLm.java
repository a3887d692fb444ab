package dev.tufa.models.embedding;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import dev.tufa.models.onnx.LocalModel;
import dev.tufa.models.onnx.Network;
import dev.tufa.models.onnx.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** all-MiniLM-L6-v2: a text's vector is the mean of its tokens' vectors, scaled to length 1. */
final class MiniLm implements LocalModel.Loaded {
  static final String TOKENIZER = "tokenizer.json";
  static final String GRAPH = "model_quantized.onnx";
  static final int DIMENSIONS = 384;
  // What the model was trained on. Characters are cut first, to spare tokenizing a whole book.
  static final int MOST_TOKENS = 256;
  static final int MOST_CHARACTERS = 16 * MOST_TOKENS;

  private final Tokenizer tokenizer;
  private final Network network;

  MiniLm(Path folder) throws IOException {
    tokenizer = new Tokenizer(folder.resolve(TOKENIZER));
    network = new Network(folder.resolve(GRAPH));
  }

  float[] embed(String text) {
    return embed(opening(text));
  }

  /** The tokens include the marks for the start and the end. */
  float[] embed(long... tokens) {
    long[] ones = new long[tokens.length];
    Arrays.fill(ones, 1);
    try (NDManager scope = network.newScope()) {
      var inputs =
          new NDList(
              Network.input(scope, "input_ids", tokens, 1, tokens.length),
              Network.input(scope, "attention_mask", ones, 1, tokens.length),
              Network.input(scope, "token_type_ids", new long[tokens.length], 1, tokens.length));
      return direction(network.run(inputs).head().toFloatArray());
    }
  }

  private long[] opening(String text) {
    long[] tokens = tokenizer.encode(text.substring(0, Math.min(text.length(), MOST_CHARACTERS)));
    long[] kept = Arrays.copyOf(tokens, Math.min(tokens.length, MOST_TOKENS));
    kept[kept.length - 1] = tokens[tokens.length - 1]; // The mark for the end.
    return kept;
  }

  private static float[] direction(float[] tokenVectors) {
    float[] sum = new float[DIMENSIONS];
    for (int start = 0; start < tokenVectors.length; start += DIMENSIONS) {
      for (int i = 0; i < DIMENSIONS; i++) {
        sum[i] += tokenVectors[start + i];
      }
    }
    return unit(sum);
  }

  /** Scales a vector in place to length 1. */
  static float[] unit(float[] vector) {
    float squares = 0;
    for (float value : vector) {
      squares += value * value;
    }
    float factor = (float) (1 / Math.sqrt(squares));
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
    return vector;
  }

  @Override
  public void close() {
    network.close();
    tokenizer.close();
  }
}

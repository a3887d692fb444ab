package dev.tufa.benchmarks.speed;

import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import dev.tufa.models.onnx.Network;
import dev.tufa.models.onnx.Tokenizer;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The yardstick for a large filter: the embedder's tokenizer and network, and nothing else. */
final class Transformer {
  private static final String MODEL = "all-MiniLM-L6-v2";
  private static final int MOST_TOKENS = 256;

  private Transformer() {}

  /** The time for all the texts, scaled from a warm run on every core over an even sample. */
  static double seconds(Downloads downloads, List<String> texts, int sampleSize)
      throws IOException {
    List<String> sample =
        IntStream.range(0, sampleSize)
            .mapToObj(i -> texts.get((int) ((long) i * texts.size() / sampleSize)))
            .toList();
    // Or DJL would report its use to its makers.
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("ai.djl.offline", "true");
    try (var tokenizer = new Tokenizer(downloads.find(MODEL, "tokenizer.json"));
        var network = new Network(downloads.find(MODEL, "model_quantized.onnx"))) {
      double best = Double.POSITIVE_INFINITY;
      for (int pass = 0; pass < 3; pass++) {
        long start = System.nanoTime();
        sample.parallelStream().forEach(text -> run(network, tokenizer.encode(text)));
        best = Math.min(best, (System.nanoTime() - start) / 1e9);
      }
      return best * texts.size() / sampleSize;
    }
  }

  private static void run(Network network, long[] all) {
    long[] tokens = Arrays.copyOf(all, Math.min(all.length, MOST_TOKENS));
    long[] ones = new long[tokens.length];
    Arrays.fill(ones, 1);
    try (NDManager scope = network.newScope()) {
      network.run(
          new NDList(
              Network.input(scope, "input_ids", tokens, 1, tokens.length),
              Network.input(scope, "attention_mask", ones, 1, tokens.length),
              Network.input(scope, "token_type_ids", new long[tokens.length], 1, tokens.length)));
    }
  }
}

package dev.tufa.models.onnx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Turns text into a model's tokens and back. It neither pads nor cuts. */
public final class Tokenizer implements AutoCloseable {
  private final HuggingFaceTokenizer tokenizer;

  public Tokenizer(Path file) throws IOException {
    tokenizer =
        HuggingFaceTokenizer.newInstance(file, Map.of("truncation", "false", "padding", "false"));
  }

  /** The text's tokens, with the model's marks for its start and end. */
  public long[] encode(String text) {
    // The native code garbles a whole string that holds half a surrogate pair.
    return tokenizer.encode(new String(text.getBytes(UTF_8), UTF_8)).getIds();
  }

  public String decode(long[] tokens) {
    return tokenizer.decode(tokens, true);
  }

  @Override
  public void close() {
    tokenizer.close();
  }
}

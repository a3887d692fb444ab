package dev.tufa.models.embedded;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.tufa.models.embedded.Graph.Value;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/**
 * flan-t5-base as two ONNX graphs, since the hub has only its weights.
 *
 * <p>This is the transformer of Raffel et al., "Exploring the Limits of Transfer Learning with a
 * Unified Text-to-Text Transformer", 2020, with the gated feed-forward layers of its version 1.1.
 * The encoder reads a prompt, and gives out the keys and values by which each layer of the decoder
 * looks at it, so that they are computed once. The decoder takes those and the tokens written so
 * far, and scores every token that could come next.
 */
final class T5Graphs {
  static final String TOKENS = "tokens";

  /** The {@link Distances} between the tokens. */
  static final String DISTANCES = "distances";

  private static final int LAYERS = 12;
  private static final int HEADS = 12;
  private static final int HEAD_WIDTH = 64;
  private static final int WIDTH = HEADS * HEAD_WIDTH;
  private static final float NEVER = -1e9f;

  private final Graph graph = new Graph();
  private final Weights weights;

  /** What attention looks at: for each head, a key and a value for each token. */
  private record Memory(Value keys, Value values) {}

  private T5Graphs(Weights weights) {
    this.weights = weights;
  }

  static byte[] encoder(Weights weights) throws IOException {
    return new T5Graphs(weights).writeEncoder();
  }

  static byte[] decoder(Weights weights) throws IOException {
    return new T5Graphs(weights).writeDecoder();
  }

  private byte[] writeEncoder() throws IOException {
    Value state = embedTokens();
    Value bias = positionBias("encoder");
    for (int layer = 0; layer < LAYERS; layer++) {
      state = attendToSelf(state, part("encoder", layer, 0), bias);
      state = feedForward(state, part("encoder", layer, 1));
    }
    state = normalize(state, "encoder.final_layer_norm");
    for (int layer = 0; layer < LAYERS; layer++) {
      Memory memory = remember(state, part("decoder", layer, 1) + ".EncDecAttention");
      graph.output("keys" + layer, memory.keys());
      graph.output("values" + layer, memory.values());
    }
    return graph.toBytes();
  }

  private byte[] writeDecoder() throws IOException {
    Value state = embedTokens();
    Value bias = positionBias("decoder");
    for (int layer = 0; layer < LAYERS; layer++) {
      var prompt =
          new Memory(
              graph.input("keys" + layer, DataType.FLOAT),
              graph.input("values" + layer, DataType.FLOAT));
      state = attendToSelf(state, part("decoder", layer, 0), bias);
      state = attendToPrompt(state, part("decoder", layer, 1), prompt);
      state = feedForward(state, part("decoder", layer, 2));
    }
    Value last =
        normalize(graph.apply("Gather", state, graph.integers(-1)), "decoder.final_layer_norm");
    graph.output("scores", weights.multiply(graph, last, "lm_head"));
    return graph.toBytes();
  }

  private Value embedTokens() {
    return graph.apply(
        "Gather", weights.exact(graph, "shared"), graph.input(TOKENS, DataType.INT64));
  }

  /** What each head adds to its scores for the distance between two tokens. */
  private Value positionBias(String side) {
    Value learned =
        weights.exact(graph, part(side, 0, 0) + ".SelfAttention.relative_attention_bias");
    Value unseen = graph.numbers(Collections.nCopies(HEADS, NEVER), 1, HEADS);
    Value table =
        graph.apply("Concat", List.of(Graph.integerAttribute("axis", 0)), learned, unseen);
    return graph.transpose(
        graph.apply("Gather", table, graph.input(DISTANCES, DataType.INT64)), 2, 0, 1);
  }

  private Value attendToSelf(Value state, String part, Value bias) throws IOException {
    Value input = normalize(state, part + ".layer_norm");
    String name = part + ".SelfAttention";
    return graph.apply("Add", state, attend(input, name, remember(input, name), bias));
  }

  private Value attendToPrompt(Value state, String part, Memory prompt) throws IOException {
    Value input = normalize(state, part + ".layer_norm");
    return graph.apply(
        "Add", state, attend(input, part + ".EncDecAttention", prompt, graph.number(0)));
  }

  private Memory remember(Value input, String name) throws IOException {
    return new Memory(
        graph.transpose(byHead(input, name + ".k"), 1, 2, 0),
        graph.transpose(byHead(input, name + ".v"), 1, 0, 2));
  }

  private Value attend(Value input, String name, Memory memory, Value bias) throws IOException {
    Value queries = graph.transpose(byHead(input, name + ".q"), 1, 0, 2);
    Value scores = graph.apply("Add", graph.apply("MatMul", queries, memory.keys()), bias);
    Value mixed = graph.apply("MatMul", graph.apply("Softmax", scores), memory.values());
    return weights.multiply(
        graph, graph.reshape(graph.transpose(mixed, 1, 0, 2), -1, WIDTH), name + ".o");
  }

  /** A projection, shaped as tokens by heads by width. */
  private Value byHead(Value input, String matrix) throws IOException {
    return graph.reshape(weights.multiply(graph, input, matrix), -1, HEADS, HEAD_WIDTH);
  }

  private Value feedForward(Value state, String part) throws IOException {
    Value input = normalize(state, part + ".layer_norm");
    String name = part + ".DenseReluDense";
    Value gate = graph.applyExtension("FastGelu", weights.multiply(graph, input, name + ".wi_0"));
    Value hidden = graph.apply("Mul", gate, weights.multiply(graph, input, name + ".wi_1"));
    return graph.apply("Add", state, weights.multiply(graph, hidden, name + ".wo"));
  }

  private Value normalize(Value state, String name) {
    var attributes =
        List.of(Graph.integerAttribute("axis", -1), Graph.numberAttribute("epsilon", 1e-6f));
    return graph.apply(
        "SimplifiedLayerNormalization", attributes, state, weights.exact(graph, name));
  }

  private static String part(String side, int layer, int part) {
    return side + ".block." + layer + ".layer." + part;
  }
}

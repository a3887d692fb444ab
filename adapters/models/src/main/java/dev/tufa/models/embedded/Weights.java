package dev.tufa.models.embedded;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import com.google.common.io.CountingOutputStream;
import com.google.common.primitives.Floats;
import dev.tufa.models.embedded.Graph.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/**
 * Brings a model's weights into graphs, with its matrices rounded to bytes.
 *
 * <p>Each row of a matrix, and each token's vector when it is multiplied, is scaled to fill a byte
 * and then rounded; the integer product is scaled back. A scale for each token rather than for the
 * whole text keeps T5's few huge activations from swamping the other tokens. This is the
 * vector-wise quantization of Dettmers et al., "LLM.int8()", 2022.
 */
final class Weights {
  private static final float LARGEST_INPUT = 127;
  // Only 7 bits: on x86 without VNNI, the sum of two 8-bit products can overflow.
  private static final float LARGEST_WEIGHT = 63;
  private static final int UNSIGNED_ZERO = 128;
  private static final float SMALLEST_SCALE = 1e-12f;

  private final Safetensors original;
  private final String roundedFile;
  private final CountingOutputStream rounded;

  /** Rounded matrices go to the stream, which must end up as the named file beside the graphs. */
  Weights(Safetensors original, String roundedFile, OutputStream rounded) {
    this.original = original;
    this.roundedFile = roundedFile;
    this.rounded = new CountingOutputStream(rounded);
  }

  /** The named weights as they are, read in place. */
  Value exact(Graph graph, String name) {
    return graph.external(
        DataType.FLOAT, original.file().getFileName().toString(), original.find(name + ".weight"));
  }

  /** Each row of the input, multiplied by the named matrix. */
  Value multiply(Graph graph, Value input, String name) throws IOException {
    Safetensors.Tensor matrix = original.find(name + ".weight");
    int outputs = Math.toIntExact(matrix.shape().get(0));
    int inputs = Math.toIntExact(matrix.shape().get(1));
    byte[] transposed = new byte[inputs * outputs];
    float[] scales = new float[outputs];
    for (int output = 0; output < outputs; output++) {
      float[] row = original.row(matrix, output);
      scales[output] = scale(row);
      for (int i = 0; i < inputs; i++) {
        transposed[i * outputs + output] = (byte) Math.round(row[i] / scales[output]);
      }
    }
    var place =
        new Safetensors.Tensor(
            List.of((long) inputs, (long) outputs), rounded.getCount(), transposed.length);
    rounded.write(transposed);
    return product(
        graph,
        input,
        graph.external(DataType.INT8, roundedFile, place),
        graph.numbers(Floats.asList(scales), outputs));
  }

  private static Value product(Graph graph, Value input, Value matrix, Value matrixScales) {
    Value largest =
        graph.apply(
            "ReduceMax", List.of(Graph.listAttribute("axes", -1)), graph.apply("Abs", input));
    Value scales =
        graph.apply(
            "Max",
            graph.apply("Div", largest, graph.number(LARGEST_INPUT)),
            graph.number(SMALLEST_SCALE));
    // The runtime's fast kernels take unsigned inputs.
    Value zero = graph.unsignedByte(UNSIGNED_ZERO);
    Value bytes =
        graph.apply("QuantizeLinear", graph.apply("Div", input, scales), graph.number(1), zero);
    Value product =
        graph.applyExtension(
            "MatMulIntegerToFloat", bytes, matrix, graph.number(1), matrixScales, zero);
    return graph.apply("Mul", product, scales);
  }

  private static float scale(float[] row) {
    float largest = 0;
    for (float value : row) {
      largest = Math.max(largest, Math.abs(value));
    }
    return Math.max(largest / LARGEST_WEIGHT, SMALLEST_SCALE);
  }
}

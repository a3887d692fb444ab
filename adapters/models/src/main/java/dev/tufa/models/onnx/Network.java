package dev.tufa.models.onnx;

import ai.djl.Device;
import ai.djl.MalformedModelException;
import ai.djl.Model;
import ai.djl.engine.Engine;
import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.NDList;
import ai.djl.ndarray.NDManager;
import ai.djl.ndarray.types.Shape;
import ai.djl.training.ParameterStore;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.tufa.core.disk.NativeCopies;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/**
 * An ONNX graph, run for one text at a time on the calling thread. Cores are kept busy by calling
 * from several threads. That needs no padding, and no result can depend on other texts.
 */
public final class Network implements AutoCloseable {
  private final Model model;

  public Network(Path graph) throws IOException {
    model = Engine.getEngine("OnnxRuntime").newModel(graph.getFileName().toString(), Device.cpu());
    try (var options = new OrtSession.SessionOptions()) {
      OrtEnvironment.getEnvironment().setTelemetry(false);
      NativeCopies.deleteLoaded();
      options.setIntraOpNumThreads(1);
      options.setSessionLogLevel(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
      // Plans kept for each length of text would only take memory.
      options.setMemoryPatternOptimization(false);
      model.load(graph, null, Map.of("sessionOptions", options));
    } catch (OrtException | MalformedModelException e) {
      model.close();
      throw new IOException(graph.getFileName() + " is damaged", e);
    }
  }

  /** Owns the tensors of one piece of work, and frees them when it is closed. */
  public NDManager newScope() {
    return model.getNDManager().newSubManager();
  }

  /** The outputs belong to the scope of the first input. */
  public NDList run(NDList inputs) {
    return model.getBlock().forward(new ParameterStore(), inputs, false);
  }

  public static NDArray input(NDManager scope, String name, long[] values, long... shape) {
    NDArray input = scope.create(values, new Shape(shape));
    input.setName(name);
    return input;
  }

  @Override
  public void close() {
    model.close();
  }
}

package dev.tufa.core.model;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.util.List;

/** Turns texts into vectors that lie close together when the texts mean much the same. */
public interface Embedder {
  /** A vector of length 1 for each text, in order. The model loads when it is first needed. */
  float[][] embed(List<String> texts, Progress progress, Cancellation cancellation);

  /** Tells its vectors from other embedders', and can be a file's name. */
  default String name() {
    return getClass().getSimpleName();
  }
}

package dev.tufa.core.model;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.util.List;
import java.util.Optional;

/** Turns texts into vectors that lie close together when the texts mean much the same. */
public interface Embedder {
  /** A vector of length 1 for each text, in order. The model loads when it is first needed. */
  float[][] embed(List<String> texts, Progress progress, Cancellation cancellation);

  /**
   * One that is far faster and somewhat worse, or else this one. Its vectors cannot be compared
   * with this one's.
   */
  default Embedder rough() {
    return this;
  }

  /** Whether the vectors of all these texts are known to be in a cache. */
  default boolean has(List<String> texts) {
    return false;
  }

  /** May get ready for these texts in the background, until the result is closed. */
  default Cancellation.Registration warm(List<String> texts) {
    return () -> {};
  }

  /** Tells its vectors from other embedders', and can be a file's name. */
  default String name() {
    return getClass().getSimpleName();
  }

  /** How to open it on a worker, unless it cannot leave this process. */
  default Optional<PortableEmbedder> portable() {
    return Optional.empty();
  }
}

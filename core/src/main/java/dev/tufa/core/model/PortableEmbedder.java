package dev.tufa.core.model;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * How to open an {@link Embedder} on another machine.
 *
 * @param name the same for embedders that one opened copy can serve
 * @param rough whether it is the {@link Embedder#rough()} one of that copy
 * @param libraries a class of each library that the copy needs beyond those of the operators
 */
public record PortableEmbedder(
    String name, boolean rough, List<Class<?>> libraries, Packer packer) {
  /** Gathers the model on this machine, downloading it if need be. */
  public interface Packer {
    Parcel pack(Progress progress, Cancellation cancellation);
  }

  /** All of a model. */
  public interface Parcel extends Serializable {
    /** The embedder may keep files in the folder, and downloads nothing. */
    Embedder open(Path folder) throws IOException;
  }

  public PortableEmbedder asRough() {
    return new PortableEmbedder(name, true, libraries, packer);
  }
}

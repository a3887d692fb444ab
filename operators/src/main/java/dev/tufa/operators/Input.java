package dev.tufa.operators;

import dev.tufa.core.Fingerprint;

/** An operator's distinct rows, whether they are on the heap or with the engine's workers. */
public interface Input {
  int size();

  /** Stands for the rows, their order and their weights. It is stored, so it must never change. */
  Fingerprint fingerprint();

  boolean holdsImages();
}

package dev.tufa.models.hub;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import java.nio.file.Path;

/** Where local models get their files. */
public interface ModelFiles {
  /** Whether {@link #fetch} would find every file in place and already checked. */
  boolean has(HubModel model);

  /** The folder that holds the model's files, all checked. */
  Path fetch(HubModel model, Progress progress, Cancellation cancellation);
}

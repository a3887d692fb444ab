package dev.tufa.core.settings;

import java.util.Locale;

/** A provider and one of its models; the embedded model has an empty name. */
public record ModelName(Provider provider, String model) {
  /** Who runs a model. */
  public enum Provider {
    EMBEDDED,
    OPENAI,
    ANTHROPIC,
    GEMINI,
    OLLAMA
  }

  @Override
  public String toString() {
    return provider.name().toLowerCase(Locale.ROOT) + (model.isEmpty() ? "" : ":" + model);
  }
}

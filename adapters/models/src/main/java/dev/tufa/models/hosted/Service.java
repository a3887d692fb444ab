package dev.tufa.models.hosted;

import dev.tufa.core.settings.ModelName;
import java.util.List;

/**
 * A provider's own address and the environment variables that its own clients read.
 *
 * @param version what its clients add to an address that does not end in a version
 */
record Service(String address, String version, String addressVariable, List<String> keyVariables) {
  static Service of(ModelName.Provider provider) {
    return switch (provider) {
      case OPENAI ->
          new Service(
              "https://api.openai.com/v1", "", "OPENAI_BASE_URL", List.of("OPENAI_API_KEY"));
      case ANTHROPIC ->
          new Service(
              "https://api.anthropic.com/v1",
              "/v1",
              "ANTHROPIC_BASE_URL",
              List.of("ANTHROPIC_API_KEY"));
      case GEMINI ->
          new Service(
              "https://generativelanguage.googleapis.com/v1beta",
              "/v1beta",
              "GOOGLE_GEMINI_BASE_URL",
              List.of("GEMINI_API_KEY", "GOOGLE_API_KEY"));
      case OLLAMA -> new Service("http://localhost:11434", "", "OLLAMA_HOST", List.of());
      case EMBEDDED -> throw new IllegalArgumentException("The embedded model has no address.");
    };
  }
}

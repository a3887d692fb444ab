package dev.tufa.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelsTest {
  @ParameterizedTest
  @CsvSource({
    "embedded, embedded:google/flan-t5-base, true",
    "ollama:qwen3:4b, ollama:qwen3:4b, true",
    "openai:m, openai:m, false",
    "anthropic:m, anthropic:m, false",
    "gemini:m, gemini:m, false"
  })
  void aProfileNeedsNoKeyAndNoFile(String name, String id, boolean free, @TempDir Path cache) {
    try (var models =
        new Models(Settings.DEFAULTS.with("llm", name).with("cache", cache.toString()), Map.of())) {
      assertThat(models.llm().profile())
          .extracting(Llm.Profile::id, Llm.Profile::name, Llm.Profile::free)
          .containsExactly(id, name, free);
    }
    assertThat(cache).isEmptyDirectory();
  }
}

package dev.tufa.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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

  @ParameterizedTest
  @CsvSource({
    "auto,",
    "None,",
    "Embedded, embedded:google/flan-t5-base",
    "OpenAI:Mini, openai:Mini@http://127.0.0.1:1/v1",
    "ollama:qwen3:0.6b, ollama:qwen3:0.6b"
  })
  void choosesTheSmallModelWithoutADownload(String small, String id, @TempDir Path cache) {
    Settings settings =
        Settings.DEFAULTS
            .with("llm", "openai:m")
            .with("llm_url", "http://127.0.0.1:1/v1")
            .with("small", small)
            .with("cache", cache.toString());
    try (var models = new Models(settings, Map.of())) {
      assertThat(models.small(models.llm()).map(llm -> llm.profile().id()).orElse(null))
          .isEqualTo(id);
    }
    assertThat(cache).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"tiny", "openai", "embedded:x"})
  void aBadSmallModelListsTheChoices(String small) {
    assertThatThrownBy(() -> Settings.DEFAULTS.with("small", small))
        .hasMessageContaining("auto, none, embedded, openai:MODEL");
  }
}

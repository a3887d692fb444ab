package dev.tufa.models.hosted;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here sends a request. */
class EndpointTest {
  @ParameterizedTest
  @CsvSource({
    "openai:m, UNRELATED, x, openai:m",
    "openai:m, OPENAI_BASE_URL, https://api.openai.com/v1/, openai:m",
    "openai:m, OPENAI_BASE_URL, https://u:p@proxy.test/v1?key=k, openai:m@https://proxy.test/v1",
    "anthropic:m, ANTHROPIC_BASE_URL, https://api.anthropic.com, anthropic:m",
    "anthropic:m, ANTHROPIC_BASE_URL, https://proxy.test/claude, anthropic:m@https://proxy.test/claude/v1",
    "gemini:m, GOOGLE_GEMINI_BASE_URL, https://proxy.test/v1alpha, gemini:m@https://proxy.test/v1alpha",
    "ollama:m:4b, OLLAMA_HOST, localhost, ollama:m:4b",
    "ollama:m, OLLAMA_HOST, box.test, ollama:m@http://box.test:11434",
    "ollama:m, OLLAMA_HOST, box.test:9, ollama:m@http://box.test:9",
    "ollama:m, OLLAMA_HOST, https://box.test, ollama:m@https://box.test"
  })
  void theIdNamesAnEndpointThatIsNotTheProvidersOwn(
      String model, String variable, String value, String id) {
    assertThat(endpoint(model, Map.of(variable, value)).id()).isEqualTo(id);
  }

  @ParameterizedTest
  @CsvSource({
    "openai:m, OPENAI_API_KEY",
    "anthropic:m, ANTHROPIC_API_KEY",
    "gemini:m, GEMINI_API_KEY"
  })
  void aMissingKeyNamesItsVariable(String model, String variable) {
    assertThatThrownBy(endpoint(model, Map.of(variable, " "))::checkKey)
        .isInstanceOfSatisfying(
            TufaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.MODEL_KEY))
        .hasMessageContainingAll(variable, "llm_key");
    assertThat(endpoint(model, Map.of(variable, "key\n")).key()).contains("key");
  }

  @Test
  void theUsualKeyFollowsTheUsualAddressVariable() {
    var environment =
        Map.of("GOOGLE_API_KEY", "key", "GOOGLE_GEMINI_BASE_URL", "https://proxy.test");
    assertThat(endpoint("gemini:m", environment).key()).contains("key");
  }

  @Test
  void badValuesAreRefusedWithoutBeingShown() {
    assertThatThrownBy(endpoint("openai:m", Map.of("OPENAI_API_KEY", "secret\nmore"))::checkKey)
        .hasMessageContaining("line break")
        .hasMessageNotContaining("secret");
    assertThatThrownBy(() -> endpoint("openai:m", Map.of("OPENAI_BASE_URL", "secret stuff")))
        .hasMessageContaining("OPENAI_BASE_URL must be")
        .hasMessageNotContaining("secret");
  }

  @Test
  void quotesAreOneShortLine() {
    Endpoint endpoint = endpoint("openai:m", Map.of("OPENAI_API_KEY", "x"));
    assertThat(endpoint.quote("key x\n\tis\007 expired")).isEqualTo("key *** is expired");
    assertThat(endpoint.quote("long ".repeat(1_000))).hasSizeLessThan(310);
  }

  @Test
  void onlyASmallModelOfTheSameProviderSharesTheAddressAndKey() {
    Settings settings =
        Settings.DEFAULTS
            .with("llm", "openai:m")
            .with("llm_url", "https://proxy.test/v1")
            .with("llm_key", "given");
    var environment = Map.of("OPENAI_API_KEY", "usual", "GEMINI_API_KEY", "its own");
    Function<String, Endpoint> small =
        name -> new Endpoint(Settings.LLM.reader().apply(name), settings, environment);
    assertThat(small.apply("openai:s").key()).contains("given");
    assertThat(small.apply("openai:s").address()).isEqualTo("https://proxy.test/v1");
    assertThat(small.apply("gemini:s").key()).contains("its own");
    assertThat(small.apply("gemini:s").isProvidersOwn()).isTrue();
    assertThatThrownBy(small.apply("anthropic:s")::checkKey)
        .hasMessageContaining("ANTHROPIC_API_KEY")
        .hasMessageNotContaining("llm_key");
  }

  private static Endpoint endpoint(String model, Map<String, String> environment) {
    Settings settings = Settings.DEFAULTS.with("llm", model);
    return new Endpoint(settings.get(Settings.LLM), settings, environment);
  }
}

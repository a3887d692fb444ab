package dev.tufa.core.settings;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayersTest {
  @TempDir Path folder;

  @Test
  void laterLayersWin() throws IOException {
    Path config = Files.writeString(folder.resolve("c"), "recall=0.6\nprecision=0.6\n");
    var environment =
        Map.of(
            "TUFA_CONFIG", config.toString(),
            "TUFA_ACCURACY", "0.5",
            "TUFA_RECALL", "0.5",
            "TUFA_PRECISION", "0.5",
            "TUFA_MODE", "",
            "TUFA_SOURCE_OLD_SHOP", "/shop");
    Settings settings =
        new Layers(environment)
            .resolve(List.of(entry("precision", "0.7"), entry("PRECISION", "0.8")));
    assertThat(settings.get(Settings.ACCURACY)).isEqualTo(0.5);
    assertThat(settings.get(Settings.RECALL)).isEqualTo(0.6);
    assertThat(settings.get(Settings.PRECISION)).isEqualTo(0.8);
    assertThat(settings.get(Settings.MODE)).isEqualTo(Mode.CERTIFIED);
    assertThat(settings.sources()).isEqualTo(Map.of("old_shop", "/shop"));
  }

  @Test
  void expandsAReferenceOnce() {
    var layers = new Layers(Map.of("KEY", "a$1\\${env:OTHER}"));
    assertThat(layers.resolve(List.of(entry("llm_key", "${env:KEY}"))).get(Settings.LLM_KEY))
        .hasValue("a$1\\${env:OTHER}");
    assertThatThrownBy(() -> layers.resolve(List.of(entry("llm_key", "${env:OTHER}"))))
        .hasMessageContainingAll("OTHER", "not set");
  }

  @Test
  void quotesAReferenceAndNotItsValue() {
    var layers = new Layers(Map.of("KEY", "secret"));
    assertThatThrownBy(() -> layers.resolve(List.of(entry("mode", "${env:KEY}"))))
        .hasMessageEndingWith("not '${env:KEY}'.");
  }

  @Test
  void takesNoAmountOfMoneyForTokens() {
    assertThatThrownBy(() -> new Layers(Map.of()).resolve(List.of(entry("budget", "2.50"))))
        .hasMessageContaining("such as $2");
  }

  @Test
  void saysWhereAMistakeIs() throws IOException {
    assertThatThrownBy(() -> new Layers(Map.of("TUFA_BUGDET", "1")).resolve(List.of()))
        .hasMessageContainingAll("TUFA_BUGDET", "Did you mean 'budget'?");
    Path config = folder.resolve("c");
    var given = List.of(entry("config", config.toString()));
    assertThatThrownBy(() -> new Layers(Map.of()).resolve(given))
        .hasMessageContainingAll(config.toString(), "cannot be read");
    Files.writeString(config, "mode=quick");
    assertThatThrownBy(() -> new Layers(Map.of()).resolve(given))
        .hasMessageContainingAll(config.toString(), "certified, fast or exact");
  }
}

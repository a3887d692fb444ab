package dev.tufa.core.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Price;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
  @Test
  void everyDefaultIsValid() {
    assertThat(Settings.ALL)
        .allSatisfy(setting -> assertThat(Settings.DEFAULTS.get(setting)).isNotNull());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "0 | 0 tokens",
        "5,000,000 tokens | 5,000,000 tokens",
        "1_000 | 1,000 tokens",
        "2e3 | 2,000 tokens",
        "$2 | $2.00",
        "$1,500.5 | $1,500.50",
        "NONE | none"
      })
  void readsBudgets(String text, String shown) {
    assertThat(Settings.DEFAULTS.with("budget", text).get(Settings.BUDGET)).hasToString(shown);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "budget | $1,50",
        "budget | -1",
        "budget | 1e999",
        "recall | 0",
        "recall | NaN",
        "confidence | 1",
        "concurrency | 0",
        "engine | spark",
        "engine | local[0]",
        "engine | local[2",
        "engine | host:7077",
        "llm | openai",
        "llm | embedded:big",
        "llm | gpt-4",
        "llm_price | 1",
        "mode | quick",
        "seed | 1.5"
      })
  void refusesBadValues(String name, String value) {
    assertThatThrownBy(() -> Settings.DEFAULTS.with(name, value))
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll(name + " must be", "'" + value + "'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "local",
        "local[*]",
        "local[2,4]",
        "spark://one:7077,two:7077",
        "spark://[::1]:7077",
        "yarn",
        "k8s://https://host:6443"
      })
  void readsSparkMasters(String master) {
    Settings settings = Settings.DEFAULTS.with("engine", master);
    assertThat(settings.get(Settings.ENGINE)).hasValue(master);
    assertThat(settings.with("engine", "DuckDB").get(Settings.ENGINE)).isEmpty();
  }

  @Test
  void readsModelsPricesAndPaths() {
    Settings settings =
        Settings.DEFAULTS
            .with("LLM", "Ollama:qwen3:4b")
            .with("llm_price", "0.15 / 0.6")
            .with("store", "None")
            .with("cache", "~/models");
    assertThat(settings.get(Settings.LLM)).hasToString("ollama:qwen3:4b");
    assertThat(settings.get(Settings.LLM_PRICE)).hasValue(new Price(0.15, 0.6, false));
    assertThat(settings.get(Settings.STORE)).isEmpty();
    assertThat(settings.get(Settings.CACHE))
        .isEqualTo(Path.of(System.getProperty("user.home"), "models"));
  }

  @Test
  void neverRepeatsASecret() {
    assertThatThrownBy(() -> Settings.DEFAULTS.with("llm_url", "ftp://host/hunter2"))
        .hasMessageContaining("llm_url")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"llm", "llm_url", "llm_key", "llm_price", "store", "cache", "config", "source.a"})
  void sqlCannotChooseModelsPricesOrFiles(String name) {
    assertThatThrownBy(() -> Settings.DEFAULTS.withFromSql(name, "x"))
        .hasMessageStartingWith("SQL cannot change");
  }

  @Test
  void sqlCanChooseQuality() {
    assertThat(Settings.DEFAULTS.withFromSql("mode", "Fast").get(Settings.MODE))
        .isEqualTo(Mode.FAST);
  }
}

package dev.tufa.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.meter.Price;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import org.junit.jupiter.api.Test;

class PricesTest {
  private static final String MINI = "openai:gpt-4o-mini";

  @Test
  void aListedModelHasItsPriceOnItsProvidersEndpointOnly() {
    assertThat(Prices.of(Settings.DEFAULTS, profile(MINI, MINI, false)))
        .isEqualTo(new Price(0.15, 0.6, false));
    assertThat(Prices.of(Settings.DEFAULTS, profile(MINI + "@elsewhere", MINI, false)))
        .isEqualTo(new Price(1, 4, true));
  }

  @Test
  void anUnknownModelHasAnAssumedPriceUnlessItIsLocal() {
    assertThat(Prices.of(Settings.DEFAULTS, profile("x", "x", false)).assumed()).isTrue();
    assertThat(Prices.of(Settings.DEFAULTS, profile("x", "x", true))).isEqualTo(Price.FREE);
  }

  @Test
  void theUsersPriceOutranksAll() {
    Settings settings = Settings.DEFAULTS.with("llm_price", "3/7");
    assertThat(Prices.of(settings, profile(MINI, MINI, true))).isEqualTo(new Price(3, 7, false));
  }

  static Llm.Profile profile(String id, String name, boolean free) {
    return new Llm.Profile(id, name, free, 25, 50, 6_000, 100, 16);
  }
}

package dev.tufa.cost;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.meter.Price;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;

/** Finds the price of a model's tokens. */
public final class Prices {
  private static final Price ASSUMED = new Price(1, 4, true);

  /** List prices in dollars per million tokens, without discounts for caching or batching. */
  private static final ImmutableMap<String, Price> LISTED =
      ImmutableMap.<String, Price>builder()
          .put("openai:gpt-4o", listed(2.5, 10))
          .put("openai:gpt-4o-mini", listed(0.15, 0.6))
          .put("openai:gpt-4.1", listed(2, 8))
          .put("openai:gpt-4.1-mini", listed(0.4, 1.6))
          .put("openai:gpt-4.1-nano", listed(0.1, 0.4))
          .put("openai:gpt-5", listed(1.25, 10))
          .put("openai:gpt-5-mini", listed(0.25, 2))
          .put("openai:gpt-5-nano", listed(0.05, 0.4))
          .put("anthropic:claude-haiku-4-5", listed(1, 5))
          .put("anthropic:claude-haiku-4-5-20251001", listed(1, 5))
          .put("gemini:gemini-2.5-flash", listed(0.3, 2.5))
          .put("gemini:gemini-2.5-flash-lite", listed(0.1, 0.4))
          .buildOrThrow();

  private Prices() {}

  /** The user's price, else nothing for a local model, else the list price, else an assumed one. */
  public static Price of(Settings settings, Llm.Profile profile) {
    return settings.get(Settings.LLM_PRICE).orElseGet(() -> usual(profile));
  }

  /** The price of a model that the user gave none for, such as the small one. */
  public static Price usual(Llm.Profile profile) {
    if (profile.free()) {
      return Price.FREE;
    }
    // Another endpoint may serve a model of the same name at any price.
    boolean ownEndpoint = profile.id().equals(profile.name());
    return ownEndpoint ? requireNonNull(LISTED.getOrDefault(profile.name(), ASSUMED)) : ASSUMED;
  }

  private static Price listed(double input, double output) {
    return new Price(input, output, false);
  }
}

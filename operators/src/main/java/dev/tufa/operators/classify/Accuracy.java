package dev.tufa.operators.classify;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.audit.Claim;
import java.util.List;

/** CLASSIFY's promise: at least this share of the rows get the LLM's answer. */
public record Accuracy(double share, double confidence, boolean proved) implements Promise {
  static Accuracy of(Settings settings) {
    return new Accuracy(
        settings.get(Settings.ACCURACY),
        settings.get(Settings.CONFIDENCE),
        settings.get(Settings.MODE) != Mode.FAST);
  }

  List<Claim> claims() {
    return Claim.ofAccuracy(share);
  }

  @Override
  public String describe() {
    return proved
        ? "proved accuracy >= %s with %s confidence"
            .formatted(Figures.percent(share), Figures.percent(confidence))
        : "aimed at accuracy %s, not proved".formatted(Figures.percent(share));
  }
}

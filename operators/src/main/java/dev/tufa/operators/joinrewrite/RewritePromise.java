package dev.tufa.operators.joinrewrite;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.settings.Mode;
import java.util.Optional;

/**
 * What a rewritten join says of its pairs, which are guesses.
 *
 * @param title what it joined on
 * @param rows those that the recall is about, unless it is about pairs
 */
record RewritePromise(
    String title,
    Optional<String> rows,
    Mode mode,
    double recall,
    double precision,
    double confidence)
    implements Promise {
  @Override
  public String describe() {
    String bounds = "precision >= %s".formatted(Figures.percent(precision));
    String claim =
        rows.map(
                side ->
                    "%s, and that >= %s of the %s with a match have all of theirs"
                        .formatted(bounds, Figures.percent(recall), side))
            .orElse("recall >= %s and %s, over pairs".formatted(Figures.percent(recall), bounds));
    return mode == Mode.FAST
        ? "guessed the pairs from %s, and checked a few, not proved".formatted(title)
        : "guessed the pairs from %s, and proved with %s confidence that %s"
            .formatted(title, Figures.percent(confidence), claim);
  }
}

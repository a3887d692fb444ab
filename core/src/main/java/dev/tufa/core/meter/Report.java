package dev.tufa.core.meter;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What a statement cost and what it promises; see {@link Meter} for the counts. */
public record Report(
    long judgments,
    long texts,
    long pairs,
    long reused,
    long unanswered,
    Usage usage,
    Price price,
    Duration time,
    List<Promise> promises,
    List<String> warnings) {

  /** Whether the statement had any semantic work. */
  public boolean semantic() {
    return texts + pairs + judgments > 0 || !promises.isEmpty();
  }

  /** The line that ends a statement. */
  public String line(long rows) {
    return Figures.count(rows, "row") + " | " + line();
  }

  /** The same before the rows are counted, or when there are none because of a failure. */
  public String line() {
    List<String> parts = new ArrayList<>();
    if (semantic()) {
      parts.add(Figures.count(judgments, "judgment") + " for " + subjects());
      parts.add(Figures.count(usage.total(), "token"));
      boolean assumed = price.assumed() && usage.total() > 0;
      parts.add(Figures.dollars(price.dollars(usage)) + (assumed ? " at an assumed price" : ""));
    } else {
      parts.add("no LLM");
    }
    parts.add(Figures.time(time));
    // One exact operator does not make a statement exact, so the weaker promises speak for it.
    promises.stream()
        .filter(promise -> promises.size() == 1 || !promise.equals(Promise.EXACT))
        .forEach(promise -> parts.add(promise.describe()));
    if (unanswered > 0) {
      parts.add(Figures.count(unanswered) + " unanswered");
    }
    return String.join(" | ", parts);
  }

  private String subjects() {
    List<String> parts = new ArrayList<>();
    if (texts > 0 || pairs == 0) {
      parts.add(Figures.count(texts, "distinct text"));
    }
    if (pairs > 0) {
      parts.add(Figures.count(pairs, "distinct pair"));
    }
    String stored = reused > 0 ? " (" + Figures.count(reused) + " from the store)" : "";
    return String.join(" and ", parts) + stored;
  }
}

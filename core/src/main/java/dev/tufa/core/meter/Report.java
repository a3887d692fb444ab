package dev.tufa.core.meter;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a statement cost and what it promises; see {@link Meter} for the counts.
 *
 * @param usage that of the LLM alone, at its price
 * @param small what the small model cost, which is nothing if it is free
 * @param tiers the rows that each tier decided, of the operators that ran a cascade
 */
public record Report(
    long judgments,
    long texts,
    long pairs,
    long reused,
    long unanswered,
    Usage usage,
    Price price,
    Bill small,
    Map<Tier, Long> tiers,
    Duration time,
    List<Promise> promises,
    List<String> warnings) {

  /** Whether the statement had any semantic work. */
  public boolean semantic() {
    return texts + pairs + judgments > 0 || !promises.isEmpty();
  }

  /** What all the models cost. */
  public Bill bill() {
    return Bill.of(usage, price).plus(small);
  }

  /** The line that ends a statement, less its count of rows. */
  public String line() {
    List<String> parts = new ArrayList<>();
    if (semantic()) {
      // A pilot decides no text.
      boolean onlyPilots = judgments > 0 && texts + pairs == 0;
      parts.add(Figures.count(judgments, "judgment") + (onlyPilots ? "" : " for " + subjects()));
      parts.add(Figures.count(bill().tokens(), "token"));
      parts.add(
          Figures.dollars(bill().dollars()) + (bill().assumed() ? " at an assumed price" : ""));
    } else {
      parts.add("no LLM");
    }
    parts.add(Figures.time(time));
    if (!tiers.isEmpty()) {
      parts.add(deciders());
    }
    parts.addAll(promised());
    if (unanswered > 0) {
      parts.add(Figures.count(unanswered) + " unanswered");
    }
    return String.join(" | ", parts);
  }

  /**
   * The promises in words. One exact operator does not make a statement exact, so the weaker ones
   * speak for it.
   */
  public List<String> promised() {
    return promises.stream()
        .filter(promise -> promises.size() == 1 || !promise.equals(Promise.EXACT))
        .map(Promise::describe)
        .toList();
  }

  private String deciders() {
    return Arrays.stream(Tier.values())
        .filter(tiers::containsKey)
        .map(tier -> tier.title() + " " + Figures.count(tiers.getOrDefault(tier, 0L)))
        .collect(Collectors.joining(", ", "rows decided by ", ""));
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

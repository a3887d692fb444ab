package dev.tufa.operators.joinrewrite;

import dev.tufa.cost.JoinCosts;
import java.util.List;

/**
 * One way to guess a join's pairs.
 *
 * @param title what it joins on, in a word or two
 * @param detail the labels or the expression; with the title it tells schemes apart in the store
 * @param same whether equal keys match, or else unequal ones
 * @param tokens what it takes to give every text its key
 * @param trialPartners how many partners each row gets in a {@link Trial}
 */
record Scheme(
    String title,
    String detail,
    boolean same,
    Keyer keyer,
    JoinCosts.Outlook outlook,
    double tokens,
    int trialPartners) {
  Keys keys(List<String> before, List<String> after) {
    return Keys.of(keyer.keys(before, after), same);
  }

  String description() {
    return "a join on %s (%s)".formatted(title, detail);
  }
}

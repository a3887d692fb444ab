package dev.tufa.benchmarks.speed;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Made-up messages to a shop, of which a fifth ask for money back. The others use the same words,
 * some are mistyped, and a few labels are wrong, so that no single word gives the answer.
 */
final class Messages {
  private static final double POSITIVE = 0.2;
  private static final double WRONG_LABELS = 0.005;

  private final Words words = new Words();
  private final List<String> openings =
      Words.list(
          "Hello,|Hi there.|Good morning.|Dear team,|Me again.|Quick one:|Sorry to bother you.|This is my third message.");
  private final List<String> states =
      Words.list(
          """
      arrived cracked|never turned up|stopped working overnight|is the wrong colour|smells of smoke
      works nicely|came without a manual|was left in the rain|cost more than the advert said
      is smaller than I thought|rattles|was charged twice|came a week early|has a part missing
      was a present for my aunt|is still in its box|gets very hot|looks second-hand
      """);
  private final List<String> leads =
      Words.list(
          """
      Please|Could you|I need you to|Kindly|When will you|I expect you to|Would somebody
      It is time to|I am writing to have you|Be so good as to|You promised to|Just
      """);
  private final List<String> repayments =
      Words.list(
          """
      refund me|return my money|reverse the charge|pay me back|credit my card|reimburse the cost
      send back what I paid|undo the payment|put the amount back in my account|issue a full refund
      give me half of the price back|cancel it and repay me|take it away and return the cash
      make good what I spent|wire the sum to my bank|let me have my deposit again
      """);
  private final List<String> otherWishes =
      Words.list(
          """
      send another|call me back|return my call|explain the charge|update my card|send a receipt
      tell me the cost of a repair|put the new address in my account|confirm the payment
      close my account|send back the form I filled in|issue a new invoice|let me pay in cash
      give me the price of a second one|take it away and repair it|thank the driver for me
      cancel the newsletter|reverse the order of my names|credit my photo on your site
      let me have the tracking link again|tell me which bank to wire the sum to|book an engineer
      """);
  private final List<String> refusals =
      Words.list("No need to|I am not asking you to|Do not|You do not have to");
  private final List<String> asides =
      Words.list(
          """
      I have shopped with you for years.|Your refund page would not load.|Money is tight this month.
      I paid by card.|My neighbour has the same one.|I am away until Friday.|Photos are attached.
      Nobody answers the phone.|Last year's refund came quickly.|The shop in town was shut.
      """);

  private Messages() {}

  /** A smaller count gives the first texts of a larger one. */
  static Texts make(int count) {
    var messages = new Messages();
    Map<String, Boolean> verdicts = new LinkedHashMap<>();
    while (verdicts.size() < count) {
      boolean positive = messages.words.chance(POSITIVE);
      verdicts.putIfAbsent(
          messages.message(positive), positive != messages.words.chance(WRONG_LABELS));
    }
    return new Texts("asks for money back", ImmutableMap.copyOf(verdicts));
  }

  private String message(boolean positive) {
    List<String> parts = new ArrayList<>();
    parts.add(
        "The %s %s %s.".formatted(words.name(5_000), words.any(Products.KINDS), words.any(states)));
    parts.add(
        words.below(2),
        words.any(leads) + " " + words.any(positive ? repayments : otherWishes) + ".");
    if (words.chance(0.08)) {
      parts.add(
          words.below(3),
          words.any(refusals) + " " + words.any(positive ? otherWishes : repayments) + ".");
    }
    if (words.chance(0.4)) {
      parts.add(words.below(3), words.any(asides));
    }
    if (words.chance(0.4)) {
      parts.add(0, words.any(openings));
    }
    if (words.chance(0.5)) {
      parts.add(words.chance(0.5) ? words.name(100_000) : "Order " + words.below(1_000_000));
    }
    return parts.stream()
        .map(part -> words.chance(0.2) ? words.mistyped(part) : part)
        .collect(joining(" "));
  }
}

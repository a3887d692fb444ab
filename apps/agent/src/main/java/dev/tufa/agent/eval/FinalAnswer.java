package dev.tufa.agent.eval;

import java.util.Optional;
import java.util.regex.Pattern;

/** The line of a reply that is marked: how it is asked for, and how it is found. */
final class FinalAnswer {
  private static final Pattern LINE =
      Pattern.compile("(?imU)^[\\h*_`#>-]*final answer[\\h*_]*:(?:\\*\\*|__)?(.*)$");

  private FinalAnswer() {}

  static String request(Question question) {
    return "%s\n\nEnd your reply with a line that has \"Final answer:\" and then only %s."
        .formatted(question.text(), question.expected().form());
  }

  /** Of several, only the last counts. */
  static Optional<String> in(String reply) {
    return LINE.matcher(reply)
        .results()
        .reduce((earlier, later) -> later)
        .map(line -> line.group(1).strip())
        .filter(value -> !value.isEmpty());
  }
}

package dev.tufa.agent.eval;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Figures;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Scores in words. Its lines quote the model, so whoever prints them must make them harmless. */
public final class Scoresheet {
  private static final int LONGEST_QUOTE = 100;

  private Scoresheet() {}

  public static String line(Attempt attempt) {
    String detail =
        switch (attempt.mark()) {
          case PASSED -> "";
          case WRONG ->
              ": %s, and not %s"
                  .formatted(quote(attempt.said()), quote(attempt.question().expected().shown()));
          default -> ": " + quote(attempt.said());
        };
    return "Question %d | %s | %s%s"
        .formatted(
            attempt.question().number(), cost(attempt.bill()), attempt.mark().words(), detail);
  }

  public static List<String> lines(Scores scores) {
    List<String> lines = new ArrayList<>();
    section(lines, "Questions", scores.tried(1).stream().map(one -> question(one, scores)));
    section(lines, "Failed attempts, by their last tool call", failedAttempts(scores));
    section(lines, "Failed tool calls, in any attempt", failedCalls(scores));
    IntStream.of(1, 2, 5, 10, 20, 50, scores.rounds())
        .filter(k -> k <= scores.rounds())
        .distinct()
        .forEach(k -> lines.add(passAt(k, scores)));
    int made = scores.attempts().size();
    Bill marked = scores.attempts().stream().map(Attempt::bill).reduce(Bill.NONE, Bill::plus);
    lines.add(
        "Cost: %s, for %s of %s%s"
            .formatted(
                cost(scores.bill()),
                Figures.count(made),
                Figures.count((long) scores.rounds() * scores.questions().size(), "attempt"),
                made == 0 ? "" : " (" + Figures.dollars(marked.dollars() / made) + " each)"));
    scores.cutShort().ifPresent(why -> lines.add("The run is incomplete. " + why));
    return lines;
  }

  private static String passAt(int k, Scores scores) {
    int tried = scores.tried(k).size();
    int all = scores.questions().size();
    return tried == 0
        ? "pass@%d: not measured".formatted(k)
        : String.format(
            Locale.ROOT,
            "pass@%d: %.1f%% over %s%s",
            k,
            100 * scores.passAt(k).orElseThrow(),
            tried == all ? "" : "only " + tried + " of ",
            Figures.count(all, "question"));
  }

  private static String question(Question question, Scores scores) {
    List<Attempt> made = scores.attemptsAt(question);
    return "%d | %d of %d passed | %s | %s"
        .formatted(
            question.number(),
            made.stream().filter(Attempt::passed).count(),
            made.size(),
            Figures.dollars(made.stream().mapToDouble(one -> one.bill().dollars()).sum()),
            quote(question.text()));
  }

  private static Stream<String> failedAttempts(Scores scores) {
    Function<Attempt, String> place =
        attempt ->
            (attempt.calls().isEmpty()
                    ? "no tool"
                    : place(attempt.calls().get(attempt.calls().size() - 1)))
                + " | "
                + attempt.mark().words();
    return groups(scores.attempts().stream().filter(one -> !one.passed()), place)
        .map(
            group ->
                "%s | %s | question %s"
                    .formatted(
                        place.apply(group.get(0)),
                        Figures.count(group.size(), "attempt"),
                        group.stream()
                            .map(attempt -> attempt.question().number())
                            .distinct()
                            .sorted()
                            .map(String::valueOf)
                            .collect(joining(", "))));
  }

  private static Stream<String> failedCalls(Scores scores) {
    Stream<Attempt.Call> failed =
        scores.attempts().stream()
            .flatMap(attempt -> attempt.calls().stream())
            .filter(call -> !call.error().isEmpty());
    return groups(failed, Scoresheet::place)
        .map(
            group ->
                "%s | %s | first: %s"
                    .formatted(
                        place(group.get(0)),
                        Figures.count(group.size(), "call"),
                        quote(group.get(0).error())));
  }

  /** The largest first. */
  private static <T> Stream<List<T>> groups(Stream<T> things, Function<T, String> key) {
    return things.collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream()
        .sorted(Comparator.comparingInt(group -> -group.size()));
  }

  private static String place(Attempt.Call call) {
    return quote(call.tool()) + " at step " + call.step();
  }

  private static void section(List<String> lines, String title, Stream<String> rows) {
    List<String> indented = rows.map(row -> "  " + row).toList();
    if (!indented.isEmpty()) {
      lines.add(title);
      lines.addAll(indented);
      lines.add("");
    }
  }

  private static String cost(Bill bill) {
    return Figures.count(bill.tokens(), "token")
        + ", "
        + Figures.dollars(bill.dollars())
        + (bill.assumed() ? " at an assumed price" : "");
  }

  private static String quote(String text) {
    return Ascii.truncate(
        CharMatcher.whitespace().trimAndCollapseFrom(text, ' '), LONGEST_QUOTE, "...");
  }
}

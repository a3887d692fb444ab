package dev.tufa.operators.routing;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** A page with a guess for each of its rows, but for those that are given. */
final class Routes implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Page page;
  private final HashMap<Integer, Answer> given = new HashMap<>();
  private final int[] firsts;
  private final int[] seconds;
  private final float[] chances;

  Routes(Page page, Topic.Given known, Router router, Embedder embedder) {
    this.page = page;
    this.firsts = new int[page.size()];
    this.seconds = new int[page.size()];
    this.chances = new float[page.size()];
    DistinctRows rows = page.distinct();
    for (int row = 0; row < page.size(); row++) {
      Optional<Answer> answer = known.answer(rows, row);
      if (answer.isPresent()) {
        given.put(row, answer.get());
      }
    }
    int[] open = open().toArray();
    List<Guess> guesses = router.route(given.isEmpty() ? rows : rows.only(open), embedder);
    for (int i = 0; i < open.length; i++) {
      firsts[open[i]] = guesses.get(i).first();
      seconds[open[i]] = guesses.get(i).second();
      chances[open[i]] = guesses.get(i).chance();
    }
  }

  Page page() {
    return page;
  }

  @SuppressWarnings("NonApiType") // A task's result must be of a serializable type.
  HashMap<Page.Row, Answer> failures() {
    var failures = new HashMap<Page.Row, Answer>();
    given.forEach(
        (row, answer) -> {
          if (answer instanceof Answer.Failed) {
            failures.put(page.row(row), answer);
          }
        });
    return failures;
  }

  Tally tally(List<Leaning> leanings, int labels) {
    var tally = new Tally(leanings, labels);
    open().forEach(row -> tally.add(guess(row), page.weight(row), 1));
    return tally;
  }

  /** The guesses for those of these rows that lie here, by number. The numbers are in order. */
  @SuppressWarnings("NonApiType") // A task's result must be of a serializable type.
  HashMap<Long, Guess> guesses(long[] numbers) {
    var found = new HashMap<Long, Guess>();
    open()
        .filter(row -> isAmong(numbers, row))
        .forEach(row -> found.put(page.number(row), guess(row)));
    return found;
  }

  /** Among a share of the rows, which the ticket picks. */
  Lowest mostDoubtful(
      Leaning leaning, long[] passedOver, int count, double share, Fingerprint ticket) {
    IntToDoubleFunction turn = Lowest.drawn(page, row -> 1, ticket);
    double lastTurn = -StrictMath.log1p(-share);
    return Lowest.of(
        page,
        count,
        row ->
            isCandidate(passedOver, row) && turn.applyAsDouble(row) <= lastTurn
                ? -page.weight(row) * guess(row).chanceWrong(leaning.label(guess(row)))
                : Double.POSITIVE_INFINITY);
  }

  Lowest draw(Leaning leaning, double[] harms, long[] passedOver, int count, Fingerprint ticket) {
    IntToDoubleFunction harm =
        row ->
            isCandidate(passedOver, row) ? page.weight(row) * harms[leaning.label(guess(row))] : 0;
    return Lowest.of(page, count, Lowest.drawn(page, harm, ticket));
  }

  /** The LLM's answers are given by row number, and the guesses' by label. */
  AnswerPage answers(Leaning leaning, Map<Long, Answer> asked, List<Answer> byLabel) {
    return new AnswerPage(
        page,
        row ->
            given.getOrDefault(
                row, asked.getOrDefault(page.number(row), byLabel.get(leaning.label(guess(row))))));
  }

  private IntStream open() {
    return IntStream.range(0, page.size()).filter(row -> !given.containsKey(row));
  }

  private boolean isCandidate(long[] passedOver, int row) {
    return !given.containsKey(row) && !isAmong(passedOver, row);
  }

  private boolean isAmong(long[] numbers, int row) {
    return Arrays.binarySearch(numbers, page.number(row)) >= 0;
  }

  private Guess guess(int row) {
    return new Guess(firsts[row], seconds[row], chances[row]);
  }
}

package dev.tufa.operators.routing;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What a first look at a large input finds among the rows that are not given.
 *
 * @param open how many there are
 * @param sample some of them, drawn by weight
 * @param answered some whose texts have stored answers
 */
record Scouting(int open, Lowest sample, Lowest answered) implements Serializable {
  private static final int SAMPLE = 8_000;

  /** More stored answers would teach little more. The rest replace their guesses in the end. */
  private static final int MOST_ANSWERED = 20_000;

  static Scouting of(
      BulkRows input,
      Topic.Given given,
      Set<Fingerprint> questions,
      AnswerStore store,
      Fingerprint key) {
    Set<Fingerprint> stored = new HashSet<>();
    questions.forEach(
        question -> stored.addAll(store.findAll(question, 5 * MOST_ANSWERED).keySet()));
    Fingerprint ticket = key.then(Fingerprint.of("scouting"));
    return input.pages().fold(page -> of(page, given, stored, ticket), Scouting::merge);
  }

  /** Whether the store has more answers than are fetched. */
  static boolean mayMissAnswers(Set<Fingerprint> questions, AnswerStore store) {
    return questions.stream()
            .mapToInt(question -> store.findAll(question, MOST_ANSWERED + 1).size())
            .sum()
        > MOST_ANSWERED;
  }

  private static Scouting of(
      Page page, Topic.Given given, Set<Fingerprint> stored, Fingerprint ticket) {
    DistinctRows rows = page.distinct();
    var open = new BitSet();
    IntStream.range(0, rows.size())
        .filter(row -> given.answer(rows, row).isEmpty())
        .forEach(open::set);
    IntToDoubleFunction weight = row -> open.get(row) ? page.weight(row) : 0;
    IntToDoubleFunction ifStored =
        row -> isStored(rows, row, stored) ? weight.applyAsDouble(row) : 0;
    return new Scouting(
        open.cardinality(),
        Lowest.of(page, SAMPLE, Lowest.drawn(page, weight, ticket)),
        Lowest.of(page, MOST_ANSWERED, Lowest.drawn(page, ifStored, ticket)));
  }

  private static boolean isStored(DistinctRows rows, int row, Set<Fingerprint> stored) {
    return !stored.isEmpty()
        && IntStream.range(0, rows.columns())
            .mapToObj(column -> rows.text(column, row))
            .anyMatch(text -> text != null && stored.contains(Fingerprint.of(text)));
  }

  private Scouting merge(Scouting other) {
    return new Scouting(
        open + other.open, sample.merge(other.sample), answered.merge(other.answered));
  }
}

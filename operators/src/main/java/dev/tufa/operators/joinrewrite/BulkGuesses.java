package dev.tufa.operators.joinrewrite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.join.BulkSide;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A guessed label for each text of a large side, which the workers keep, sum and draw from. */
final class BulkGuesses {
  /** The rows of the other side. A text's key is a position here, or their number for none. */
  final List<Page.Row> labels;

  private final BulkRows rows;
  private final KeyOf keyOf;

  // By key, the texts and their weight.
  private final long[] counts;
  private final long[] weights;

  /** A row as in {@link JoinSide}, and its key. */
  record Guess(Page.Row row, int key) {}

  /** The answer about a text and the label with some key. */
  record Known(Guess text, int key, Answer answer) {}

  private record KeyOf(ImmutableMap<String, Integer> keys) implements Serializable {
    int of(@Nullable String label) {
      return requireNonNullElse(label == null ? null : keys.get(label), keys.size());
    }
  }

  private record Hit(Page.Row row, int key, boolean holds) implements Serializable {}

  /** The rows' columns are a text and its label. */
  BulkGuesses(BulkRows rows, List<Page.Row> labels) {
    this.rows = rows;
    this.labels = labels;
    var keys = ImmutableMap.<String, Integer>builder();
    IntStream.range(0, labels.size()).forEach(key -> keys.put(BulkSide.text(labels.get(key)), key));
    this.keyOf = new KeyOf(keys.buildOrThrow());
    long[][] sums = sums(rows, keyOf);
    this.counts = sums[0];
    this.weights = sums[1];
  }

  Fingerprint fingerprint() {
    return rows.fingerprint();
  }

  int none() {
    return labels.size();
  }

  long count(int key) {
    return counts[key];
  }

  double weight(int key) {
    return (double) weights[key];
  }

  /** Draws texts in proportion to their weights times a factor for each key, and puts each back. */
  List<Guess> draw(int count, double[] factors, long seed) {
    KeyOf keys = keyOf;
    return guesses(
        Draws.of(
            rows,
            count,
            (page, row) -> page.weight(row) * factors[keys.of(page.text(1, row))],
            seed));
  }

  List<Guess> of(Set<String> texts) {
    var wanted = ImmutableSet.copyOf(texts);
    return guesses(rows.first(wanted.size(), page -> row -> wanted.contains(page.text(0, row))));
  }

  /** So many of the texts without a label that come after a number, in order. */
  List<Guess> unlabelled(long after, int count) {
    return guesses(
        rows.first(count, page -> row -> page.number(row) > after && page.text(1, row) == null));
  }

  /**
   * Those of some answers, by subject, that are about a text and a label.
   *
   * @param all whether to look among all pairs, or just the accepted ones
   */
  List<Known> among(Map<Fingerprint, Answer> answers, boolean labelsFirst, boolean all) {
    var holds = new HashMap<>(Maps.transformValues(answers, Answer.YES::equals));
    List<Fingerprint> names = labels.stream().map(BulkSide::text).map(Fingerprint::of).toList();
    KeyOf keys = keyOf;
    Bulk.Task<Page, ArrayList<Hit>> find =
        page -> {
          ArrayList<Hit> hits = new ArrayList<>();
          for (int row = 0; row < page.size(); row++) {
            Fingerprint text = Fingerprint.of(requireNonNull(page.text(0, row)));
            int own = keys.of(page.text(1, row));
            for (int key = 0; key < names.size(); key++) {
              Fingerprint name = names.get(key);
              Boolean answer =
                  (all || key == own)
                      ? holds.get(labelsFirst ? name.then(text) : text.then(name))
                      : null;
              if (answer != null) {
                hits.add(new Hit(page.row(row), key, answer));
              }
            }
          }
          return hits;
        };
    return rows.pages().fold(find, Bulk::concat).stream()
        .sorted(Comparator.comparingLong(hit -> hit.row().number()))
        .map(hit -> new Known(guess(hit.row()), hit.key(), Answer.of(hit.holds())))
        .toList();
  }

  private List<Guess> guesses(List<Page.Row> some) {
    return some.stream().map(this::guess).toList();
  }

  private Guess guess(Page.Row row) {
    List<@Nullable String> texts = Arrays.asList(BulkSide.text(row), BulkSide.block(labels.get(0)));
    return new Guess(new Page.Row(row.number(), row.weight(), texts), keyOf.of(row.texts().get(1)));
  }

  private static long[][] sums(BulkRows rows, KeyOf keys) {
    return rows.pages()
        .fold(
            page -> {
              long[][] sums = new long[2][keys.keys().size() + 1];
              for (int row = 0; row < page.size(); row++) {
                int key = keys.of(page.text(1, row));
                sums[0][key]++;
                sums[1][key] += page.weight(row);
              }
              return sums;
            },
            (long[][] first, long[][] second) -> {
              for (int kind = 0; kind < first.length; kind++) {
                for (int key = 0; key < first[kind].length; key++) {
                  first[kind][key] += second[kind][key];
                }
              }
              return first;
            });
  }
}

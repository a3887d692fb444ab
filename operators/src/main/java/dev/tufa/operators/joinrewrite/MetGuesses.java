package dev.tufa.operators.joinrewrite;

import static java.util.Objects.requireNonNull;

import dev.tufa.operators.join.BulkSide;
import dev.tufa.operators.join.BulkSpace;
import dev.tufa.operators.join.Verdicts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The guesses for those texts of a large side that the driver has met, and what became of them. */
final class MetGuesses {
  private final BulkSpace space;
  private final Verdicts verdicts;
  private final BulkGuesses guesses;
  private final List<String> names;
  private final Map<String, BulkGuesses.Guess> byText = new HashMap<>();

  /** The space has the labels on its right. */
  MetGuesses(BulkSpace space, BulkGuesses guesses) {
    this.space = space;
    this.verdicts = space.verdicts();
    this.guesses = guesses;
    this.names = guesses.labels.stream().map(BulkSide::text).toList();
  }

  /** The pair of a text and the label with some key. */
  long pair(BulkGuesses.Guess text, int key) {
    byText.put(BulkSide.text(text.row()), text);
    return space.pair(text.row(), guesses.labels.get(key));
  }

  boolean accepts(long pair) {
    int key = guess(pair).key();
    return key != guesses.none() && names.get(key).equals(space.rightText(pair));
  }

  long[] matchesOfText(BulkGuesses.Guess text) {
    return IntStream.range(0, names.size())
        .mapToLong(key -> pair(text, key))
        .filter(verdicts::confirmed)
        .toArray();
  }

  long[] matchesOfLabel(int key) {
    return meet(verdicts.matches())
        .filter(pair -> space.rightText(pair).equals(names.get(key)))
        .toArray();
  }

  /** The texts whose own labels were denied. */
  List<BulkGuesses.Guess> refuted() {
    return denied().mapToObj(this::guess).toList();
  }

  /** A label is its own key. The keys that the large side has by guess are left to the engine. */
  Links links() {
    List<Map.Entry<String, String>> texts = new ArrayList<>();
    List<Map.Entry<String, String>> labels = new ArrayList<>();
    names.forEach(name -> labels.add(Map.entry(name, name)));
    // Longer than any label, so that it is no other pair's key.
    String mark = "+".repeat(names.stream().mapToInt(String::length).max().orElse(0));
    for (long pair : meet(verdicts.matches()).filter(each -> !accepts(each)).toArray()) {
      String key = mark + texts.size();
      texts.add(Map.entry(space.leftText(pair), key));
      labels.add(Map.entry(space.rightText(pair), key));
    }
    BulkSpace plain = space.mirrored() ? space.mirror() : space;
    List<Map.Entry<String, String>> denied =
        denied().mapToObj(pair -> Map.entry(plain.leftText(pair), plain.rightText(pair))).toList();
    return space.mirrored() ? new Links(labels, texts, denied) : new Links(texts, labels, denied);
  }

  private LongStream denied() {
    return meet(verdicts.denials()).filter(this::accepts);
  }

  private BulkGuesses.Guess guess(long pair) {
    return requireNonNull(byText.get(space.leftText(pair)));
  }

  /** Fetches the guesses that it lacks for these pairs. */
  private LongStream meet(long[] pairs) {
    Set<String> unmet =
        Arrays.stream(pairs)
            .mapToObj(space::leftText)
            .filter(text -> !byText.containsKey(text))
            .collect(Collectors.toSet());
    if (!unmet.isEmpty()) {
      guesses.of(unmet).forEach(guess -> byText.put(BulkSide.text(guess.row()), guess));
    }
    return Arrays.stream(pairs);
  }
}

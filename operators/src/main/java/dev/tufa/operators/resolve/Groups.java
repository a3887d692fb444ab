package dev.tufa.operators.resolve;

import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.join.Verdicts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Texts in groups, which merge only on evidence about the groups as wholes.
 *
 * <p>One matching pair only proposes a merge. Each group then speaks through its three commonest
 * texts: the two spellings must match, and so must two thirds of the pairs between the speakers. So
 * A~B and B~C do not put A with C unless A~C, and a large group costs no more than a small one.
 */
final class Groups {
  private static final int SPEAKERS = 3;
  private static final Errand ERRAND = new Errand("Checking groups", "");

  private final Verdicts verdicts;

  /** Texts that lead a group whose spelling has been given out, and so cannot change. */
  private final BitSet fixed = new BitSet();

  private final Comparator<Integer> precedence;

  /** A forest in which each group's root is its spelling. */
  private final int[] parents;

  private final int[] sizes;
  private final List<List<Integer>> speakers;

  /** Each text starts alone. Among equally common texts, the earlier is the spelling. */
  Groups(Verdicts verdicts, long[] weights) {
    this.verdicts = verdicts;
    this.parents = IntStream.range(0, weights.length).toArray();
    this.sizes = IntStream.generate(() -> 1).limit(weights.length).toArray();
    this.speakers = new ArrayList<>(Arrays.stream(parents).mapToObj(List::of).toList());
    this.precedence =
        Comparator.<Integer, Boolean>comparing(text -> !fixed.get(text))
            .thenComparingLong(text -> -weights[text])
            .thenComparingInt(text -> text);
  }

  /** Gives a text the spelling that it has had before. */
  void fix(int text, int spelling) {
    fixed.set(spelling);
    if (text != spelling) {
      merge(spelling, text);
    }
  }

  int spelling(int text) {
    int root = text;
    while (parents[root] != root) {
      parents[root] = parents[parents[root]];
      root = parents[root];
    }
    return root;
  }

  int[] spellings() {
    return IntStream.range(0, parents.length).filter(text -> parents[text] == text).toArray();
  }

  int largest() {
    return Arrays.stream(sizes).max().orElse(0);
  }

  /** Whether the pair's texts are in two groups that could become one. */
  boolean mayMerge(long pair) {
    int first = spelling(Verdicts.left(pair));
    int second = spelling(Verdicts.right(pair));
    return first != second && !(fixed.get(first) && fixed.get(second));
  }

  /** Weighs the merges that these matching pairs propose, in order. */
  void propose(long[] matches) {
    long[] waiting = matches;
    while (waiting.length > 0) {
      // One merge can change the speakers of the next, so each group's first proposal goes first.
      BitSet busy = new BitSet();
      verdicts.ask(
          Arrays.stream(waiting)
              .filter(pair -> mayMerge(pair) && claim(pair, busy))
              .flatMap(this::witnesses),
          ERRAND);
      LongStream.Builder later = LongStream.builder();
      for (long pair : waiting) {
        if (mayMerge(pair) && !settle(pair)) {
          later.add(pair);
        }
      }
      waiting = later.build().toArray();
    }
  }

  /** A group with all its speakers seldom changes them, and may weigh many proposals at once. */
  private boolean claim(long pair, BitSet busy) {
    int[] roots = {spelling(Verdicts.left(pair)), spelling(Verdicts.right(pair))};
    if (Arrays.stream(roots).anyMatch(busy::get)) {
      return false;
    }
    Arrays.stream(roots).filter(root -> sizes[root] < SPEAKERS).forEach(busy::set);
    return true;
  }

  /** Merges the pair's groups or leaves them; false if that needs answers that are not in yet. */
  private boolean settle(long pair) {
    long[] witnesses = witnesses(pair).toArray();
    if (!Arrays.stream(witnesses).allMatch(verdicts::known)) {
      return false;
    }
    long confirmed = Arrays.stream(witnesses).filter(verdicts::confirmed).count();
    if (verdicts.confirmed(witnesses[0]) && 3 * confirmed >= 2L * witnesses.length) {
      merge(spelling(Verdicts.left(pair)), spelling(Verdicts.right(pair)));
    }
    return true;
  }

  /** The pairs between the speakers of the pair's groups, that of the spellings first. */
  private LongStream witnesses(long pair) {
    List<Integer> others = speakers.get(spelling(Verdicts.right(pair)));
    return speakers.get(spelling(Verdicts.left(pair))).stream()
        .flatMapToLong(
            one ->
                others.stream()
                    .mapToLong(other -> Verdicts.pair(Math.min(one, other), Math.max(one, other))));
  }

  private void merge(int first, int second) {
    List<Integer> merged =
        Stream.concat(speakers.get(first).stream(), speakers.get(second).stream())
            .sorted(precedence)
            .limit(SPEAKERS)
            .toList();
    int root = merged.get(0);
    sizes[root] = sizes[first] + sizes[second];
    parents[first] = root;
    parents[second] = root;
    speakers.set(root, merged);
  }
}

package dev.tufa.operators.resolve;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.join.Verdicts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Texts in groups, which merge only on evidence about the groups as wholes.
 *
 * <p>One matching pair only proposes a merge. Each group then speaks through three texts: its two
 * commonest and its longest. The two spellings must match, the two longest texts too, and so must
 * two thirds of the pairs between the speakers. So A~B and B~C do not put A with C unless A~C, and
 * a large group costs no more than a small one. The longest text tends to say the most: without it,
 * a few vague spellings would speak for a group and let in whatever each of them matches.
 */
final class Groups {
  private static final int SPEAKERS = 3;
  private static final Errand ERRAND = new Errand("Checking groups", "");

  private final Verdicts verdicts;

  /** Texts that lead a group whose spelling has been given out, and so cannot change. */
  private final BitSet fixed = new BitSet();

  private final Comparator<Integer> precedence;
  private final Comparator<Integer> length;

  /** By spelling, texts that a person has said do not match some text of its group. */
  private final SetMultimap<Integer, Integer> apart = HashMultimap.create();

  /** A forest in which each group's root is its spelling. */
  private final int[] parents;

  private final int[] sizes;
  private final List<List<Integer>> speakers;

  /** Each text starts alone. Among equally common texts, the earlier is the spelling. */
  Groups(Verdicts verdicts, List<String> texts, long[] weights) {
    this.length =
        Comparator.<Integer>comparingInt(text -> texts.get(text).length())
            .thenComparingInt(text -> text);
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

  /** Takes in a person's answers. A YES proposes a merge, and a NO forbids any that it is in. */
  void learn(SortedMap<Long, Answer> taught) {
    taught.forEach(
        (pair, answer) -> {
          verdicts.keep(pair, answer);
          if (answer.equals(Answer.NO)) {
            int first = spelling(Verdicts.left(pair));
            int second = spelling(Verdicts.right(pair));
            apart.put(first, second);
            apart.put(second, first);
          }
        });
    propose(taught.keySet().stream().mapToLong(pair -> pair).filter(verdicts::confirmed).toArray());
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
    return first != second
        && !(fixed.get(first) && fixed.get(second))
        && (apart.isEmpty()
            || apart.get(first).stream().noneMatch(text -> spelling(text) == second));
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
    int first = spelling(Verdicts.left(pair));
    int second = spelling(Verdicts.right(pair));
    if (verdicts.confirmed(pair(first, second))
        && verdicts.confirmed(pair(longest(first), longest(second)))
        && 3 * confirmed >= 2L * witnesses.length) {
      merge(first, second);
    }
    return true;
  }

  /** The pairs between the speakers of the pair's groups. */
  private LongStream witnesses(long pair) {
    List<Integer> others = speakers.get(spelling(Verdicts.right(pair)));
    return speakers.get(spelling(Verdicts.left(pair))).stream()
        .flatMapToLong(one -> others.stream().mapToLong(other -> pair(one, other)));
  }

  private int longest(int spelling) {
    return Collections.max(speakers.get(spelling), length);
  }

  private static long pair(int one, int other) {
    return Verdicts.pair(Math.min(one, other), Math.max(one, other));
  }

  private void merge(int first, int second) {
    List<Integer> all =
        Stream.concat(speakers.get(first).stream(), speakers.get(second).stream())
            .sorted(precedence)
            .toList();
    int longest = Collections.max(all, length);
    int root = all.get(0);
    sizes[root] = sizes[first] + sizes[second];
    parents[first] = root;
    parents[second] = root;
    apart.putAll(root, apart.removeAll(root == first ? second : first));
    speakers.set(
        root,
        Stream.concat(Stream.of(root, longest), all.stream()).distinct().limit(SPEAKERS).toList());
  }
}

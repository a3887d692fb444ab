package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Verdicts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** The numbered key of each text of both sides, from which a guess for each pair follows. */
final class Keys {
  /** Of a text that is guessed to match nothing. */
  static final int NONE = -1;

  /** Of a text for which there is no guess. */
  static final int FAILED = -2;

  final int[] before;
  final int[] after;
  final boolean same;

  Keys(int[] before, int[] after, boolean same) {
    this.before = before;
    this.after = after;
    this.same = same;
  }

  static Keys of(List<List<Answer>> sides, boolean same) {
    Map<Answer, Integer> numbers = new HashMap<>();
    ToIntFunction<Answer> number =
        answer ->
            answer instanceof Answer.Value
                ? numbers.computeIfAbsent(answer, key -> numbers.size())
                : answer instanceof Answer.Failed ? FAILED : NONE;
    return new Keys(
        sides.get(0).stream().mapToInt(number).toArray(),
        sides.get(1).stream().mapToInt(number).toArray(),
        same);
  }

  boolean accepts(long pair) {
    return match(before[Verdicts.left(pair)], after[Verdicts.right(pair)]);
  }

  boolean match(int one, int other) {
    return one >= 0 && other >= 0 && (one == other) == same;
  }

  int ofLeft(Space space, int row) {
    return (space.isMirrored() ? after : before)[space.left.code(row)];
  }

  int ofRight(Space space, int row) {
    return (space.isMirrored() ? before : after)[space.right.code(row)];
  }

  Fingerprint fingerprint() {
    return Fingerprint.of(Arrays.toString(before), Arrays.toString(after), Boolean.toString(same));
  }
}

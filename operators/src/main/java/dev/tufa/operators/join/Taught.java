package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.StatementContext;
import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;

/**
 * Finds a person's answers among the pairs of a space. People teach the very pairs that a search
 * overlooks, so those cannot wait to be reached.
 */
public final class Taught {
  /** The store knows a pair only by its fingerprint, so each pair's has to be worked out. */
  public static final long MOST_PAIRS = 20_000_000;

  private Taught() {}

  /** The answers by pair. Within one side either order counts, and NO wins if the two differ. */
  public static SortedMap<Long, Answer> within(
      StatementContext context, Question.Match question, Space space) {
    return among(context, findable(context, question, space.size()), space, space.left::partners);
  }

  /** The answers by subject; or none, with a warning, if the pairs are too many to look through. */
  static Map<Fingerprint, Answer> findable(
      StatementContext context, Question.Match question, long pairs) {
    Map<Fingerprint, Answer> taught = context.store().allTaught(question);
    if (!taught.isEmpty() && pairs > MOST_PAIRS) {
      context
          .meter()
          .warn(
              "Among more than %s, a taught answer counts only if the search reaches its pair. Narrow the input with an ordinary condition."
                  .formatted(Figures.count(MOST_PAIRS, "pair")));
      return Map.of();
    }
    return taught;
  }

  /** Those of some answers, by subject, that are about a left row and one of these partners. */
  public static SortedMap<Long, Answer> among(
      StatementContext context,
      Map<Fingerprint, Answer> answers,
      Space space,
      IntFunction<int[]> partners) {
    SortedMap<Long, Answer> found = new TreeMap<>();
    if (answers.isEmpty()) {
      return found;
    }
    Fingerprint[] rights = fingerprints(space.right);
    Fingerprint[] lefts = fingerprints(space.left);
    for (int row : space.left.rows()) {
      context.cancellation().check();
      for (int other : partners.apply(row)) {
        Answer answer =
            answers.get(
                space.isMirrored()
                    ? rights[other].then(lefts[row])
                    : lefts[row].then(rights[other]));
        if (answer != null) {
          boolean mirrored = space.symmetric() && other < row;
          long pair = mirrored ? space.pair(other, row) : space.pair(row, other);
          found.merge(pair, answer, (first, second) -> first.equals(second) ? first : Answer.NO);
        }
      }
    }
    return found;
  }

  private static Fingerprint[] fingerprints(Side side) {
    return Arrays.stream(side.rows())
        .mapToObj(row -> Fingerprint.of(side.text(row)))
        .toArray(Fingerprint[]::new);
  }
}

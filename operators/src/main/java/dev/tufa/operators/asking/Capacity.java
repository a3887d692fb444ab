package dev.tufa.operators.asking;

import com.google.common.math.IntMath;
import com.google.common.primitives.Ints;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * What one request may hold.
 *
 * @param tokens of texts; a single judgment that needs more goes alone
 * @param overhead the tokens that it costs to send one more request
 */
record Capacity(int items, int candidates, int tokens, int overhead) {
  /** What the answers to one request are expected to take at most. */
  private static final int REPLY_TOKENS = 1_200;

  static Capacity of(Llm.Profile profile, Question question) {
    int fixed = Tokens.of(question);
    return new Capacity(
        items(profile, question),
        profile.maxCandidates(),
        // Hundreds of labels must not leave room for just one text, and so be sent for each.
        Math.max(profile.maxTokens() - fixed, profile.maxTokens() / 4),
        profile.overheadTokens() + fixed);
  }

  /** Long answers go few to a request: a reply's length is limited, and a cut one is lost. */
  private static int items(Llm.Profile profile, Question question) {
    if (question instanceof Question.Summarize || question instanceof Question.Acquire) {
      return 1;
    }
    return Ints.constrainToRange(REPLY_TOKENS / Tokens.ofAnswer(question), 1, profile.maxItems());
  }

  /** The capacity for judgments that have failed so often: a quarter as much each time. */
  Capacity after(int failures) {
    int divisor = 1 << (2 * failures);
    return new Capacity(
        IntMath.divide(items, divisor, RoundingMode.UP),
        IntMath.divide(candidates, divisor, RoundingMode.UP),
        tokens / divisor,
        overhead);
  }

  /** Cuts a list into runs of at most so many elements and, unless alone, so many tokens. */
  static <T> List<List<T>> cut(List<T> all, int count, int tokens, ToIntFunction<T> tokensOf) {
    List<List<T>> runs = new ArrayList<>();
    int start = 0;
    long used = 0;
    for (int i = 0; i < all.size(); i++) {
      int size = tokensOf.applyAsInt(all.get(i));
      if (i > start && (i - start == count || used + size > tokens)) {
        runs.add(all.subList(start, i));
        start = i;
        used = 0;
      }
      used += size;
    }
    if (start < all.size()) {
      runs.add(all.subList(start, all.size()));
    }
    return runs;
  }
}

package dev.tufa.operators.passage;

import com.google.common.collect.ImmutableSet;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Passages;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.util.List;

/** Which texts a model is asked about in passages, and what those are. */
public final class LongTexts {
  /** The questions for which {@link Combination} has a rule. */
  private static final ImmutableSet<Class<? extends Question>> SPLIT =
      ImmutableSet.of(
          Question.Filter.class,
          Question.Lean.class,
          Question.Classify.class,
          Question.Extract.class,
          Question.Structure.class,
          Question.Score.class);

  private LongTexts() {}

  public static boolean isLong(Question question, String text, Llm.Profile profile) {
    // No character takes a whole token, so most texts need no counting.
    return text.length() > profile.maxTokens()
        && SPLIT.contains(question.getClass())
        && !fits(text, profile)
        && Tickets.images(text).isEmpty();
  }

  /** The passages of a text that is long, in order. */
  public static List<String> passages(String text, Llm.Profile profile) {
    return Passages.stripped(text, passage -> fits(passage, profile));
  }

  /** Twice a full request: a model judges a whole better than its parts, and has room for that. */
  private static boolean fits(String text, Llm.Profile profile) {
    return Tokens.of(text) <= 2 * profile.maxTokens();
  }
}

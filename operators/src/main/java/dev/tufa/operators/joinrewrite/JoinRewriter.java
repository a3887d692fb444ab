package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.forecast.Effort;
import java.util.Optional;
import java.util.function.Function;

/**
 * Tries to replace one semantic join by a classical one. Each method is empty if its rewrite does
 * not apply or cannot pay. Its {@code share} is the join's, of which an audit takes {@link
 * JoinCosts#REWRITE_PART}.
 */
public interface JoinRewriter {
  /** With an effort that may not ask, only what an earlier statement stored is used. */
  static JoinRewriter of(
      StatementContext context,
      Asker asker,
      Question.Match question,
      JoinInput input,
      Effort effort) {
    return input instanceof JoinInput.InBulk bulk
        ? new BulkRewriter(context, asker, question, bulk, effort)
        : new HeldRewriter(context, asker, question, input, effort);
  }

  /** Whether the settings allow any rewrite of a join. A guess cannot be proved faultless. */
  static boolean isAllowed(Settings settings) {
    return settings.get(Settings.MODE) != Mode.EXACT
        && !settings.get(Settings.REWRITE).equals("off")
        && settings.get(Settings.RECALL) < 1
        && settings.get(Settings.PRECISION) < 1;
  }

  /** Stands for the texts and the pairs between them. */
  Fingerprint fingerprint();

  /**
   * Joins on the keys that a proposed expression makes.
   *
   * @param reader turns the proposal, which is not to be trusted, into keys if it can
   */
  Optional<Attempt> onKeys(Function<String, Optional<Keyer>> reader, double share);

  /** Classifies both sides, if the LLM says that their classes settle the condition. */
  Optional<Attempt> onClasses(double share);

  /** Classifies one side into the other, if that is a short list of labels. */
  Optional<Attempt> onLabels(double share);
}

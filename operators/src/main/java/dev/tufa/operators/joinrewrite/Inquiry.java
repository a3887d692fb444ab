package dev.tufa.operators.joinrewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.asking.Errand;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/**
 * The guesses for a join's pairs, and the ways to ask the LLM about them. What is known of a pair
 * outranks its guess. Its rows are those of the audited side.
 */
interface Inquiry {
  Errand ERRAND =
      new Errand("Auditing the rewritten join", "Setting mode=fast makes that a small check.");

  /** Stands for the guesses. */
  Fingerprint fingerprint();

  int rows();

  /** That of the accepted pairs, or of the rejected ones, by the table's rows. */
  double weight(boolean accepted);

  /** The share of the rows that are guessed to have a match. */
  double matchedShare();

  /** Draws accepted pairs, or rejected ones, in proportion to their weight, and puts each back. */
  LongSupplier pairs(boolean accepted, SplittableRandom random);

  /** Draws rows likewise, and judges each against all that it may match; gives its matches. */
  List<long[]> judgeRows(int count, SplittableRandom random);

  /** For a pair that was drawn, or is a match of a drawn row. */
  boolean accepts(long pair);

  /** How many pairs have a text for which there is no guess. */
  long pairsWithoutGuess();

  void askWhereNoGuess();

  /** The pairs of the rows that would now be left without a partner, unless all were asked. */
  long pairsOfUnmatched();

  void askUnmatched();

  /** Takes in those of some answers, by subject, that are about the join's pairs. */
  void heed(Map<Fingerprint, Answer> answers);

  /** For a join of so many pairs. */
  default JoinCosts.Outlook outlook(long pairs) {
    return new JoinCosts.Outlook(
        pairs * weight(true) / (weight(true) + weight(false)), rows() * matchedShare());
  }
}

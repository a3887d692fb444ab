package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.asking.Errand;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Supplier;

/** All the pairs of one join, wherever its sides lie. It is seen from the covered side. */
interface Domain {
  Verdicts verdicts();

  Extent extent();

  /** Stands for the rows and the pairs between them. */
  Fingerprint fingerprint();

  /** There must be some pairs. */
  JoinCosts costs(double risk);

  /** Asks about every pair, or refuses before the first if the budget is clearly too small. */
  void sweep(Errand errand);

  /** Makes the taught pairs known, and returns them. */
  SortedMap<Long, Answer> learnTaught();

  /** Asks about the likeliest pairs, in one pass or more, each with a goal of its own. */
  void search(Supplier<JoinGoal> goals);

  Covered covered();

  /** As {@link Verdicts#pairings}, in an order that is the same for a later run. */
  List<Pairing> pairings();

  /** The confirmed pairs, as numbers that mean the same to a later run. */
  long[] save();

  /** Makes those known again. */
  void restore(long[] saved);
}

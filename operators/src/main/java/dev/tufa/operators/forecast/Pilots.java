package dev.tufa.operators.forecast;

import com.google.common.base.Strings;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.audit.Lottery;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * Says which rows a pilot asks about. A later pilot over the same texts finds them all answered.
 */
final class Pilots {
  /** A pilot that only orders steps takes at most so many judgments, and one text in ten. */
  private static final int THRIFTY = 40;

  private static final int THRIFT = 10;

  /** Fewer answers say nothing. */
  private static final int FEWEST = 5;

  /** For EXPLAIN SAMPLE. The planner has a pilot of its own for conditions on other operators. */
  private static final int OF_FILTER = 199; // A proposal of a rewrite is the 200th.

  private static final int OF_OTHERS = 160;

  private final Outset outset;
  private final Set<Question> sampled = new HashSet<>();

  Pilots(Outset outset) {
    this.outset = outset;
  }

  /** The judgments that a job's pilot may take, stored ones included; 0 if it has none. */
  int claim(Work work, int texts) {
    int most = most(work, texts);
    return most < FEWEST ? 0 : most;
  }

  private int most(Work work, int texts) {
    if (outset.effort == Effort.PILOT) {
      return outset.history.usual(work).isPresent() ? 0 : Math.min(THRIFTY, texts / THRIFT);
    }
    // The planner tries an operator in several places, and only the first gets a pilot.
    if (outset.effort != Effort.SAMPLE || !sampled.addAll(work.questions())) {
      return 0;
    }
    return work.questions().stream().allMatch(Question.Filter.class::isInstance)
        ? OF_FILTER
        : OF_OTHERS;
  }

  /**
   * The rows in a random order that their texts alone decide, heavy ones sooner. So the first few
   * of a subset are mostly among the first few of the whole.
   */
  int[] order(DistinctRows input, int[] rows) {
    String seed = Long.toString(outset.context.seed());
    return Lottery.ascending(
        rows,
        row -> {
          List<String> texts = new ArrayList<>(List.of("pilot", seed));
          for (int column = 0; column < input.columns(); column++) {
            texts.add(Strings.nullToEmpty(input.text(column, row)));
          }
          double uniform = new SplittableRandom(Fingerprint.of(texts).high()).nextDouble();
          return -StrictMath.log1p(-uniform) / (double) input.weight(row);
        });
  }

  /** A pilot that does not fit the budget is left out: the real work says better what it needs. */
  void run(Runnable pilot) {
    try {
      pilot.run();
    } catch (TufaException e) {
      if (e.code() != ErrorCode.BUDGET_EXCEEDED) {
        throw e;
      }
      outset.effort.reportSkippedPilot(outset.context.meter());
    }
  }
}

package dev.tufa.operators.rewrite;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Setting;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.join.Lookalikes;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A small check that looks where a wrong rewrite shows soonest. It is no evidence, but most wrong
 * rewrites fail it, and its answers are good ones for tier one to start from.
 */
final class Screen {
  private static final int RANDOM = 30;
  private static final int MATCHES = 20;
  private static final int LOOKALIKES = 30;
  private static final int BATCH = 10;

  /** The most rows that it asks about. */
  static final int ROWS = RANDOM + MATCHES + LOOKALIKES;

  /** Lookalikes are sought among so many rows. */
  private static final int SEARCHED = 20_000;

  private final StatementContext context;
  private final Candidate candidate;
  private final Oracle oracle;

  Screen(StatementContext context, Candidate candidate) {
    this.context = context;
    this.candidate = candidate;
    this.oracle = candidate.oracle();
  }

  boolean passes(Ledger start) {
    if (!isWithinAllowance(
        start, draw(start, "random", label -> label != Ledger.UNKNOWN, RANDOM))) {
      return false;
    }
    int[] matches = draw(start, "matches", label -> label == Claim.ACCEPTED, MATCHES);
    return mostlyAgree(matches, Settings.PRECISION)
        && (matches.length == 0 || mostlyAgree(lookalikes(start, matches), Settings.RECALL));
  }

  private boolean isWithinAllowance(Ledger start, int[] sample) {
    oracle.ask(sample, 0);
    int[] wrong = wrong(sample);
    double rowsPerDraw =
        (double) Arrays.stream(oracle.weights()).sum() / Math.max(1, sample.length);
    return candidate.claims().stream()
        .allMatch(
            claim ->
                rowsPerDraw
                        * Arrays.stream(wrong).map(candidate::guess).mapToDouble(claim.harm()).sum()
                    <= start.allowance(claim));
  }

  /** Half of the target's slack may be wrong. */
  private boolean mostlyAgree(int[] rows, Setting<Double> target) {
    long allowed =
        Math.round(Math.floor(rows.length * (1 - context.settings().get(target)) / 2 + 1e-6));
    for (int start = 0; start < rows.length; start += BATCH) {
      int[] soFar = Arrays.copyOf(rows, Math.min(rows.length, start + BATCH));
      oracle.ask(soFar, 0);
      if (wrong(soFar).length > allowed) {
        return false;
      }
    }
    return true;
  }

  private int[] lookalikes(Ledger start, int[] matches) {
    int[] rejected = draw(start, "rejected", label -> label == Claim.REJECTED, SEARCHED);
    return Arrays.stream(
            Lookalikes.of(texts(matches), texts(rejected), LOOKALIKES, context.cancellation()))
        .map(i -> rejected[i])
        .toArray();
  }

  private List<String> texts(int[] rows) {
    return Arrays.stream(rows).mapToObj(candidate::text).toList();
  }

  private int[] wrong(int[] rows) {
    int[] answers = oracle.answers();
    return Arrays.stream(rows).filter(row -> answers[row] != candidate.guess(row)).toArray();
  }

  /** The same rows whatever is stored, so that a pilot's answers serve the run. */
  private int[] draw(Ledger start, String purpose, IntPredicate guess, int count) {
    int[] rows =
        IntStream.range(0, start.size()).filter(row -> guess.test(candidate.guess(row))).toArray();
    return Lottery.draw(
        rows,
        start::weight,
        count,
        Fingerprint.of("screen", purpose, Long.toString(context.seed())));
  }
}

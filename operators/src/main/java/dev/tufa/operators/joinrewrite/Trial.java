package dev.tufa.operators.joinrewrite;

import com.google.common.collect.Comparators;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.settings.Settings;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.join.Verdicts;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;

/** Tries a scheme on a few rows, before all the texts are paid for. It proves nothing. */
final class Trial {
  private static final int ROWS = 8;

  /** So few texts say little, so a scheme fails only if it errs this much more than it may. */
  private static final double LENIENCE = 0.2;

  private static final Errand ERRAND = new Errand("Trying a rewrite of the join", "");

  private Trial() {}

  /**
   * The share of the scheme's expected matches that seems to be there; 0 if it is plainly wrong.
   */
  static double run(
      Scheme scheme, Space space, Verdicts verdicts, Settings settings, Fingerprint ticket) {
    int[] rows =
        Lottery.draw(space.left.rows(), row -> (double) space.left.weight(row), ROWS, ticket);
    // By one order for all rows, so that those of a block share their partners.
    Comparator<Integer> order =
        Comparator.comparingLong(other -> new SplittableRandom(ticket.low() + other).nextLong());
    long[] pairs =
        Arrays.stream(rows)
            .boxed()
            .flatMap(
                row ->
                    Arrays.stream(space.left.partners(row))
                        .boxed()
                        .collect(Comparators.least(scheme.trialPartners(), order))
                        .stream()
                        .map(other -> space.pair(row, other)))
            .mapToLong(pair -> pair)
            .distinct()
            .toArray();
    verdicts.ask(Arrays.stream(pairs), ERRAND);
    LongPredicate accepted = guess(scheme, space, pairs);
    long matches = Arrays.stream(pairs).filter(verdicts::confirmed).count();
    long guessed = Arrays.stream(pairs).filter(accepted).count();
    long right = Arrays.stream(pairs).filter(accepted.and(verdicts::confirmed)).count();
    if (fallsShort(right, matches, settings.get(Settings.RECALL))
        || fallsShort(right, guessed, settings.get(Settings.PRECISION))) {
      return 0;
    }
    double expected = pairs.length * scheme.outlook().matches() / space.size();
    return Math.min(1, (matches + 1) / (expected + 1));
  }

  private static boolean fallsShort(long right, long all, double target) {
    return all - right > Math.max(2, (1 - target + LENIENCE) * all);
  }

  private static LongPredicate guess(Scheme scheme, Space space, long[] pairs) {
    Space plain = space.isMirrored() ? space.mirror() : space;
    int[] before = Arrays.stream(pairs).mapToInt(Verdicts::left).sorted().distinct().toArray();
    int[] after = Arrays.stream(pairs).mapToInt(Verdicts::right).sorted().distinct().toArray();
    Keys keys =
        scheme.keys(
            Arrays.stream(before).mapToObj(plain.left.texts()::get).toList(),
            Arrays.stream(after).mapToObj(plain.right.texts()::get).toList());
    return pair ->
        keys.accepts(
            Verdicts.pair(
                Arrays.binarySearch(before, Verdicts.left(pair)),
                Arrays.binarySearch(after, Verdicts.right(pair))));
  }
}

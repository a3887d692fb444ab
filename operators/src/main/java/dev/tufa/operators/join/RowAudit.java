package dev.tufa.operators.join;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Evidence;
import dev.tufa.operators.audit.Lottery;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Proves that, of a space's left rows with a match, at least a share R have all of theirs.
 *
 * <p>The pairs confirmed so far are frozen, and a row is <em>wrong</em> if it has a match outside
 * them. Rows are drawn in proportion to their weight and judged against everything that they may
 * match, which shows if they were wrong and also puts them right. The rows with a match weigh at
 * least as much as those with a confirmed one, C. So it is enough that the wrong rows not yet drawn
 * weigh at most (1 − R) C, and {@link Evidence} tests that after every round.
 *
 * <p>The frozen pairs depend on the model's answers alone, never on an earlier run's draws. So the
 * same tickets are as fresh in a second run as in the first.
 */
final class RowAudit {
  private static final String ADVICE = "Setting mode=fast skips the audit.";

  /** An audit is worth a warning if even a faultless search would need so many judgments. */
  private static final long LARGE = 250_000;

  private static final int MOST_SHRINKS = 2;

  /** Models waver, so a share of the planted matches may be denied before blocks are blamed. */
  private static final double WAVERING = 0.15;

  private final StatementContext context;
  private final Asker asker;
  private final Space space;
  private final Side left;
  private final Verdicts verdicts;
  private final Sweep sweep;
  private final double recall;
  private final double goal;
  private final Evidence evidence = new Evidence();
  private final BitSet drawn = new BitSet();
  private final BitSet matched = new BitSet();
  private final Set<Long> frozen = new HashSet<>();

  /** The weight of the rows not yet drawn. */
  private double pool;

  /** The weight of the drawn rows that were wrong. */
  private double found;

  private int shrinks;

  RowAudit(StatementContext context, Asker asker, Space space, Verdicts verdicts, double risk) {
    this.context = context;
    this.asker = asker;
    this.space = space;
    this.left = space.left;
    this.verdicts = verdicts;
    this.sweep = new Sweep(context, asker, space, verdicts);
    this.recall = context.settings().get(Settings.RECALL);
    this.goal = -StrictMath.log(risk);
    this.pool = Arrays.stream(left.rows()).mapToLong(left::weight).sum();
  }

  /**
   * Refuses before the search a long audit that the budget cannot cover even if every row turns out
   * to have a match. The first round starts with these same rows, so a rerun finds them stored.
   */
  void checkBudget(Fingerprint key) {
    int draws = (int) (goal / StrictMath.log1p(JoinCosts.STAKE * (1 - recall)));
    int[] rows = Lottery.draw(left.rows(), left::weight, draws, ticket(key, 0));
    if (space.pairsOf(rows) >= LARGE) {
      require(rows, errand(rows));
    }
  }

  /** Returns once the promise is proved, and says whether that took every row. */
  boolean run(Fingerprint key) {
    freeze();
    for (int round = 0; pool > allowance() && shortfall() > 0; round++) {
      int[] undrawn = Arrays.stream(left.rows()).filter(row -> !drawn.get(row)).toArray();
      int[] needed =
          Lottery.draw(undrawn, left::weight, needed(undrawn.length), ticket(key, round));
      Errand errand = announce(needed, round);
      // The first round is one request deep, in case its planted matches show blocks too large.
      int count =
          round == 0 ? context.llm().profile().maxItems() : Math.max(100, drawn.cardinality());
      int[] rows = Arrays.copyOf(needed, Math.min(count, needed.length));
      long later = space.pairsOf(needed) - space.pairsOf(rows);
      boolean trusted = heed(sweep.rows(rows, shrinks, key, errand.followedBy(later)));
      Arrays.stream(rows).forEach(row -> score(row, trusted));
    }
    return pool == 0;
  }

  private void freeze() {
    ListMultimap<Integer, Integer> matchesByText = ArrayListMultimap.create();
    for (long pair : verdicts.matches()) {
      frozen.add(pair);
      matchesByText.put(space.leftCode(pair), space.rightCode(pair));
    }
    // A text's match may lie in another block than this row's.
    Map<Integer, Set<Integer>> textsByBlock = new HashMap<>();
    for (int row : left.rows()) {
      Set<Integer> allowed =
          textsByBlock.computeIfAbsent(
              left.block(row),
              block ->
                  Arrays.stream(left.partners(row))
                      .mapToObj(space.right::code)
                      .collect(Collectors.toSet()));
      matched.set(row, matchesByText.get(left.code(row)).stream().anyMatch(allowed::contains));
    }
  }

  private double allowance() {
    return (1 - recall) * matched.stream().mapToLong(left::weight).sum();
  }

  /** How much the logarithm of the evidence has yet to grow. */
  private double shortfall() {
    return goal - evidence.against(found + allowance());
  }

  /** The draws that would end the audit if none were wrong; more if it is dragging on. */
  private int needed(int undrawn) {
    double gain = StrictMath.log1p(JoinCosts.STAKE * allowance() / pool);
    // However badly the draws have gone, the cautious bets have lost little.
    double draws = Math.min(shortfall(), 2 * goal) / gain;
    return (int) Math.min(undrawn, Math.max(Math.ceil(draws), 2 + drawn.cardinality() / 8));
  }

  /** Warns of a long audit, and stops before one that the budget cannot finish. */
  private Errand announce(int[] rows, int round) {
    long pairs = space.pairsOf(rows);
    Errand errand = errand(rows);
    if (round == 0 && pairs > 0) {
      double open = require(rows, errand);
      if (pairs * open >= LARGE) {
        context
            .meter()
            .warn(
                "The join's audit needs about %s, because it judges %s against all that each may match. %s"
                    .formatted(
                        Figures.count((long) (pairs * open), "judgment"),
                        Figures.count(rows.length, "row"),
                        ADVICE));
      }
    }
    return errand;
  }

  private Errand errand(int[] rows) {
    return new Errand(
        space.pairsOf(rows) >= LARGE ? "Long audit (mode=fast skips it)" : "Auditing whole rows",
        ADVICE);
  }

  /** Stops unless these rows may fit the budget; returns the share of their pairs still to pay. */
  private double require(int[] rows, Errand errand) {
    double open = sweep.unstoredShare(rows);
    Usage likely = sweep.price(rows, space.pairsOf(rows)).times(open);
    asker.require(likely.times(0.5), likely, errand);
    return open;
  }

  private static Fingerprint ticket(Fingerprint key, int round) {
    return key.then(Fingerprint.of("round " + round));
  }

  /** Shrinks the blocks if the model overlooked matches; says whether the round's NOs count. */
  private boolean heed(Sweep.Plants plants) {
    if (plants.overlooked() <= Math.max(1, WAVERING * plants.planted())) {
      return true;
    }
    if (shrinks < MOST_SHRINKS) {
      shrinks++;
      context
          .meter()
          .warn(
              "The model overlooked known matches in the join's audit, so the audit went on in smaller requests.");
      return false;
    }
    context
        .meter()
        .warn(
            "The model denied matches that it had confirmed, even in small requests, so the join may lack more than its audit saw. Make the condition more definite, or choose another model with the setting llm.");
    return true;
  }

  private void score(int row, boolean trusted) {
    long[] matches =
        Arrays.stream(left.partners(row))
            .mapToLong(other -> space.pair(row, other))
            .filter(verdicts::confirmed)
            .toArray();
    boolean wrong = Arrays.stream(matches).anyMatch(pair -> !frozen.contains(pair));
    // To leave out a draw that was right can only weaken the evidence.
    if (wrong || trusted) {
      evidence.add(pool, found, wrong);
    }
    drawn.set(row);
    matched.set(row, matches.length > 0);
    pool -= left.weight(row);
    found += wrong ? left.weight(row) : 0;
  }
}

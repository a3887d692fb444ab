package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Evidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Proves that, of the covered rows with a match, at least a share R have all of theirs.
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
  private final Covered covered;
  private final Verdicts verdicts;
  private final double recall;
  private final double goal;
  private final Evidence evidence = new Evidence();
  private final BitSet drawn = new BitSet();

  /** The rows that are known to have a match, and their weights. */
  private final Map<Integer, Long> matched = new HashMap<>();

  private final Set<Long> frozen = new HashSet<>();

  /** The weight of the rows not yet drawn. */
  private double pool;

  /** The weight of the drawn rows that were wrong. */
  private double found;

  private int shrinks;

  /** The first of so many rows that were wanted, which is usually all of them. */
  private record Draw(List<Covered.Member> members, int size) {
    long pairs() {
      long known = pairsOf(members);
      return members.size() == size ? known : (long) ((double) known * size / members.size());
    }
  }

  RowAudit(StatementContext context, Asker asker, Covered covered, Verdicts verdicts, double risk) {
    this.context = context;
    this.asker = asker;
    this.covered = covered;
    this.verdicts = verdicts;
    this.recall = context.settings().get(Settings.RECALL);
    this.goal = -StrictMath.log(risk);
    this.pool = (double) covered.weight();
  }

  /**
   * Refuses before the search a long audit that the budget cannot cover even if every row turns out
   * to have a match. The first round starts with these same rows, so a rerun finds them stored.
   */
  void checkBudget(Fingerprint key) {
    int draws = (int) (goal / StrictMath.log1p(JoinCosts.STAKE * (1 - recall)));
    Draw rows = draw(draws, key, 0);
    if (rows.pairs() >= LARGE) {
      require(rows, errand(rows));
    }
  }

  /** Returns once the promise is proved, and says whether that took every row. */
  boolean run(Fingerprint key) {
    Arrays.stream(verdicts.matches()).forEach(frozen::add);
    matched.putAll(covered.matched());
    for (int round = 0; pool > allowance() && shortfall() > 0; round++) {
      Draw needed = draw(needed(covered.size() - drawn.cardinality()), key, round);
      Errand errand = announce(needed, round);
      // The first round is one request deep, in case its planted matches show blocks too large.
      int count =
          round == 0 ? context.llm().profile().maxItems() : Math.max(100, drawn.cardinality());
      List<Covered.Member> rows = needed.members().stream().limit(count).toList();
      judge(rows, key, errand.followedBy(needed.pairs() - pairsOf(rows)));
    }
    return pool == 0;
  }

  private Draw draw(int count, Fingerprint key, int round) {
    return new Draw(
        covered.draw(drawn, count, key.then(Fingerprint.of("round " + round))),
        Math.min(count, covered.size() - drawn.cardinality()));
  }

  private static long pairsOf(List<Covered.Member> rows) {
    return rows.stream().mapToLong(Covered.Member::partners).sum();
  }

  private double allowance() {
    return (1 - recall) * matched.values().stream().mapToLong(weight -> weight).sum();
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
  private Errand announce(Draw rows, int round) {
    long pairs = rows.pairs();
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
                        Figures.count(rows.size(), "row"),
                        ADVICE));
      }
    }
    return errand;
  }

  private Errand errand(Draw rows) {
    return new Errand(
        rows.pairs() >= LARGE ? "Long audit (mode=fast skips it)" : "Auditing whole rows", ADVICE);
  }

  /** Stops unless these rows may fit the budget; returns the share of their pairs still to pay. */
  private double require(Draw rows, Errand errand) {
    Covered.Piece sample = covered.sample(rows.members());
    var sweep = new Sweep(context, asker, sample.space(), verdicts);
    double open = sweep.unstoredShare(sample.rows());
    Usage likely = sweep.price(sample.rows(), rows.pairs()).times(open);
    asker.require(likely.times(0.5), likely, errand);
    return open;
  }

  /** Judges whole rows, and scores them in the order in which they were drawn. */
  private void judge(List<Covered.Member> rows, Fingerprint key, Errand errand) {
    List<Sweep.Plants> plants = new ArrayList<>();
    BitSet wrong = new BitSet();
    BitSet matching = new BitSet();
    covered.forEachPiece(
        rows,
        piece -> {
          var sweep = new Sweep(context, asker, piece.space(), verdicts);
          plants.add(sweep.rows(piece.rows(), shrinks, key, errand));
          for (int row : piece.rows()) {
            for (long pair : verdicts.matches(piece.space(), row)) {
              matching.set(piece.numbers().applyAsInt(row));
              if (!frozen.contains(pair)) {
                wrong.set(piece.numbers().applyAsInt(row));
              }
            }
          }
        });
    boolean trusted = heed(plants.stream().reduce(new Sweep.Plants(0, 0), Sweep.Plants::plus));
    for (Covered.Member row : rows) {
      score(row, wrong.get(row.number()), trusted);
      if (matching.get(row.number())) {
        matched.put(row.number(), row.weight());
      }
    }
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

  private void score(Covered.Member row, boolean wrong, boolean trusted) {
    // To leave out a draw that was right can only weaken the evidence.
    if (wrong || trusted) {
      evidence.add(pool, found, wrong);
    }
    drawn.set(row.number());
    pool -= (double) row.weight();
    found += wrong ? (double) row.weight() : 0;
  }
}

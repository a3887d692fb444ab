package dev.tufa.cost;

import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Whether a cascade pays, and how many judgments it takes. */
public final class Cascades {
  /** Answers that it takes before a guesser's doubts mean anything. */
  public static final int LEAST_ANSWERS = 150;

  /** The stopping points that are tried grow by this factor. */
  private static final double STEP = 1.05;

  /** A lucky audit ends this much sooner than a faultless one is expected to. */
  private static final double LUCK = 0.7;

  /**
   * Draws come in batches, and their errors in clumps, so an audit takes more than the best bet.
   */
  private static final Range SETBACKS = new Range(1, 1.2, 2.5);

  /** One claim of a promise, in shares: of the unasked texts, of their errors, and of all texts. */
  private record Claim(double pool, double errors, double allowance) {}

  private final Settings settings;
  private final double risk;
  private final double slack;
  private final int labels;
  private final DoubleFunction<List<Claim>> claims;

  private Cascades(
      Settings settings,
      double risk,
      double slack,
      int labels,
      DoubleFunction<List<Claim>> claims) {
    this.settings = settings;
    this.risk = risk;
    this.slack = slack;
    this.labels = labels;
    this.claims = claims;
  }

  /** For the rows that pass a condition. */
  public static Cascades forFilter(Settings settings, double risk) {
    return new Cascades(
        settings, risk, filterSlack(settings), 2, passing -> claimsOf(settings, passing));
  }

  /** For a BOOLEAN column, whose promise holds for each of its values. */
  public static Cascades forColumn(Settings settings, double risk) {
    return new Cascades(
        settings,
        risk,
        filterSlack(settings),
        2,
        passing ->
            Stream.of(passing, 1 - passing)
                .flatMap(kept -> claimsOf(settings, kept).stream())
                .toList());
  }

  public static Cascades forClassify(Settings settings, double risk, int labels) {
    double slack = 1 - settings.get(Settings.ACCURACY);
    return new Cascades(settings, risk, slack, labels, passing -> List.of(new Claim(1, 1, slack)));
  }

  /** For a lone filter of usual difficulty over so many texts, of which this share passes. */
  public static double ofFilter(Settings settings, double texts, double selectivity) {
    return forFilter(settings, Audits.risk(settings, 1))
        .judgments(
            Range.of(texts),
            0,
            Range.of(selectivity),
            LearningCurve.usualErrorsOfFilter(selectivity))
        .likely();
  }

  /** Whether there are well more texts to decide than the luckiest cascade would ask about. */
  public boolean pays(double open) {
    return open > 2 * (Math.max(LEAST_ANSWERS, labels) + Audits.shortest(risk, slack));
  }

  /** Whether it pays, and the mode allows it. */
  public boolean runs(double open) {
    return settings.get(Settings.MODE) != Mode.EXACT && pays(open);
  }

  /**
   * The judgments that deciding the texts takes, through the cascade or without.
   *
   * @param answered the share of the texts that have an answer already
   * @param errors as in {@link LearningCurve}
   */
  public Range judgments(Range texts, double answered, Range selectivity, Range errors) {
    double likely =
        cheapest(
            texts.likely(), answered, selectivity.likely(), errors.likely(), SETBACKS.likely());
    double high =
        Math.max(
            cheapest(texts.high(), answered, selectivity.low(), errors.high(), SETBACKS.high()),
            cheapest(texts.high(), answered, selectivity.high(), errors.high(), SETBACKS.high()));
    double low =
        DoubleStream.of(selectivity.low(), selectivity.likely(), selectivity.high())
            .map(passing -> cheapest(texts.low(), answered, passing, 0, SETBACKS.low()))
            .min()
            .orElseThrow();
    boolean guesses = runs(texts.high() * (1 - answered));
    return Range.around(guesses ? LUCK * low : low, likely, high);
  }

  /** Tries each number of doubtful texts to ask about before the rest is audited. */
  private double cheapest(
      double texts, double answered, double selectivity, double errors, double setbacks) {
    double known = texts * answered;
    if (!runs(texts - known)) {
      return texts - known;
    }
    var curve = new LearningCurve(errors, labels);
    List<Claim> promised = claims.apply(selectivity);
    double pools = promised.stream().mapToDouble(Claim::pool).sum();
    double least = texts;
    for (double asked = Math.max(LEAST_ANSWERS, known); asked < least; asked *= STEP) {
      double wrong = curve.wrong(texts, asked, known);
      double draws = 0;
      for (Claim claim : promised) {
        draws += draws(claim, pools, texts, texts - asked, wrong);
      }
      least = Math.min(least, asked + Audits.among(texts - asked, setbacks * draws));
    }
    return least - known;
  }

  private double draws(Claim claim, double pools, double texts, double unasked, double errors) {
    double pool = claim.pool() * unasked;
    double wrong = claim.errors() * errors;
    double allowance = claim.allowance() * texts;
    if (settings.get(Settings.MODE) == Mode.FAST) {
      return Audits.withinAim(pool, wrong, allowance) ? 0 : Double.POSITIVE_INFINITY;
    }
    // The claims divide the risk in proportion to their pools.
    return Audits.draws(-StrictMath.log(risk * claim.pool() / pools), pool, wrong, allowance);
  }

  /** Half of the errors are taken for misses, and half for false alarms. */
  private static List<Claim> claimsOf(Settings settings, double passing) {
    return List.of(
        new Claim(1 - passing, 0.5, (1 - settings.get(Settings.RECALL)) * passing),
        new Claim(passing, 0.5, (1 - settings.get(Settings.PRECISION)) * passing));
  }

  private static double filterSlack(Settings settings) {
    return 1 - Math.min(settings.get(Settings.RECALL), settings.get(Settings.PRECISION));
  }
}

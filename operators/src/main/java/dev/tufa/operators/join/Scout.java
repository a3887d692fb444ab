package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.cost.JoinCosts;
import dev.tufa.cost.Range;
import dev.tufa.cost.Tariff;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Pairs;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.learning.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Looks at bounded samples of a join's pairs for a forecast. It asks nothing itself. */
public final class Scout {
  /** More right texts than this are compared by spelling alone. */
  private static final int MOST_EMBEDDED = 5_000;

  private static final int PRICED_PAIRS = 200;

  /** A sample may show this much more of the pairs unstored than there are. */
  private static final double SAMPLING_ERROR = 0.04;

  private final StatementContext context;
  private final Asker asker;
  private final Space space;
  private final Verdicts verdicts;
  private final Sweep sweep;

  private Scout(StatementContext context, Asker asker, Question.Match question, Space space) {
    this.context = context;
    this.asker = asker;
    this.space = space;
    this.verdicts = new Verdicts(context, asker, question, space.left.texts(), space.right.texts());
    this.sweep = new Sweep(context, asker, space, verdicts);
  }

  /** Each side is as in {@link JoinSide}, but may have NULLs. */
  public static Scout ofBlocks(
      StatementContext context,
      Asker asker,
      Question.Match question,
      DistinctRows left,
      DistinctRows right) {
    return new Scout(
        context, asker, question, Space.ofBlocks(withoutNulls(left), withoutNulls(right)));
  }

  public static Scout within(
      StatementContext context, Asker asker, Question.Match question, List<String> texts) {
    return new Scout(
        context, asker, question, Space.within(texts, IntStream.range(0, texts.size()).toArray()));
  }

  /** The left rows that have something to be compared with. */
  public int lefts() {
    return space.left.size();
  }

  public int rights() {
    return space.right.size();
  }

  public long pairs() {
    return space.size();
  }

  /** The share of the pairs that the store lacks. */
  public Range unstored() {
    double share = sweep.unstoredShare(space.left.rows());
    return share == 1
        ? Range.ONE
        : Range.around(
            Math.max(0, share - SAMPLING_ERROR), share, Math.min(1, share + SAMPLING_ERROR));
  }

  /** The join's prices, if each side has so many rows for each that it has now. */
  public JoinCosts costs(double risk, double leftScale, double rightScale) {
    JoinCosts now = Pricing.of(context, asker, space, verdicts, risk);
    return new JoinCosts(
        now.settings(),
        (int) Math.ceil(leftScale * lefts()),
        (int) Math.ceil(rightScale * rights()),
        Math.round(leftScale * rightScale * (double) pairs()),
        now.sweptPair(),
        now.lonePair(),
        risk);
  }

  /** The tokens of pairs that are asked about as whole rows, and so share their texts. */
  public Tariff.Sample inBlocks() {
    int[] rows =
        Arrays.copyOf(space.left.rows(), Math.min(lefts(), 2 * context.llm().profile().maxItems()));
    return new Tariff.Sample(sweep.price(rows, pairs()), (double) pairs());
  }

  /** The tokens of pairs that share no text. */
  public Tariff.Sample singly() {
    long[] pairs =
        Arrays.stream(leftSample(PRICED_PAIRS))
            .mapToLong(
                row ->
                    space.pair(
                        row, space.left.partners(row)[row % space.left.partners(row).length]))
            .distinct()
            .toArray();
    return new Tariff.Sample(
        asker.estimate(
            verdicts.question(), subjects(pairs), IntStream.range(0, pairs.length).toArray()),
        pairs.length);
  }

  /** A sheet of some left rows' likeliest pairs, which a search would ask about too. */
  public AnswerSheet nearest(int rows, int neighbours, boolean mayEmbed) {
    int[] lefts = leftSample(rows);
    List<String> texts = new ArrayList<>(space.right.texts());
    Arrays.stream(lefts).mapToObj(space.left::text).forEach(texts::add);
    var grams = new Grams(texts, context.cancellation());
    float[][] vectors =
        mayEmbed && texts.size() <= MOST_EMBEDDED && !space.small()
            ? context.embedder().embed(texts, context.progress(), context.cancellation())
            : new float[texts.size()][0];
    LongStream.Builder pairs = LongStream.builder();
    for (int i = 0; i < lefts.length; i++) {
      context.cancellation().check();
      int text = space.right.texts().size() + i;
      IntToDoubleFunction likeness =
          other ->
              grams.cosine(text, space.right.code(other))
                  + Vectors.dot(vectors[text], vectors[space.right.code(other)]);
      for (int other : Neighbours.best(space.left.partners(lefts[i]), neighbours, likeness)) {
        pairs.add(space.pair(lefts[i], other));
      }
    }
    return asker.open(verdicts.question(), subjects(pairs.build().sorted().distinct().toArray()));
  }

  /** By the texts' hashes, so that the sample of a subset is mostly in that of the whole. */
  private int[] leftSample(int count) {
    String seed = Long.toString(context.seed());
    int[] order =
        Lottery.ascending(
            space.left.rows(),
            row -> (double) (Fingerprint.of("pilot", seed, space.left.text(row)).high() >>> 1));
    return Arrays.copyOf(order, Math.min(count, order.length));
  }

  private Pairs subjects(long[] pairs) {
    return verdicts.subjects(pairs, Pairs.Manner.plain(verdicts.job()));
  }

  private static DistinctRows withoutNulls(DistinctRows side) {
    return side.only(
        IntStream.range(0, side.size())
            .filter(row -> side.text(0, row) != null && side.text(1, row) != null)
            .toArray());
  }
}

package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Pairs;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Judges left rows against all that they may match, a bounded number of pairs at a time. */
public final class Sweep {
  static final int TILE_ROWS = 50;
  private static final int TILE_PARTNERS = 4_000;
  static final int STEP_PAIRS = TILE_ROWS * TILE_PARTNERS;
  private static final int SAMPLE = 2_000;

  /** A row's known pairs are repeated only if they are at most one in so many of its pairs. */
  private static final int REPEAT_RATIO = 4;

  /** Confirmed pairs that were put to the model again, and how many of them it then denied. */
  record Plants(int planted, int overlooked) {
    Plants plus(Plants other) {
      return new Plants(planted + other.planted, overlooked + other.overlooked);
    }
  }

  private record Tile(List<Integer> rows, List<Integer> partners) {}

  private final StatementContext context;
  private final Asker asker;
  private final Space space;
  private final Verdicts verdicts;

  public Sweep(StatementContext context, Asker asker, Space space, Verdicts verdicts) {
    this.context = context;
    this.asker = asker;
    this.space = space;
    this.verdicts = verdicts;
  }

  /** Asks about every pair, or refuses before the first if the budget is clearly too small. */
  public void all(Errand errand) {
    ask(space.left.rows(), space.size(), errand);
  }

  /** The same for the pairs of these rows. */
  public void ask(int[] rows, Errand errand) {
    ask(rows, verdicts.job().size(), errand);
  }

  /** The same as one part of a job over so many pairs. */
  void ask(int[] rows, long jobSize, Errand errand) {
    long later = space.symmetric() ? space.size() : space.pairsOf(rows);
    if (later > STEP_PAIRS) {
      require(asker, price(rows, later), unstoredShare(rows), errand);
    }
    for (Iterator<Tile> tiles = tiles(rows); tiles.hasNext(); ) {
      long[] pairs = step(tiles, (row, pair) -> !verdicts.known(pair));
      later -= pairs.length;
      ask(
          pairs,
          Pairs.Manner.plain(verdicts.job(jobSize)),
          errand.followedBy(errand.later() + later));
    }
  }

  /** Stops unless the budget may cover a sweep, of which a sample has this share unstored. */
  static void require(Asker asker, Usage whole, double open, Errand errand) {
    double samplingError = open == 1 ? 0.005 : 0.04;
    asker.require(whole.times(Math.max(0, open - samplingError)), whole.times(open), errand);
  }

  /**
   * Asks about every pair of these rows. The few pairs of a row that are known already go along:
   * that keeps the requests rectangles, which share their candidates, and it plants matches in
   * them.
   */
  Plants rows(int[] rows, int shrinks, Fingerprint occasion, Errand errand) {
    BitSet repeating = new BitSet();
    Arrays.stream(rows).filter(this::mostlyUnknown).forEach(repeating::set);
    int planted = 0;
    int overlooked = 0;
    for (Iterator<Tile> tiles = tiles(rows); tiles.hasNext(); ) {
      long[] pairs = step(tiles, (row, pair) -> repeating.get(row) || !verdicts.known(pair));
      BitSet repeats = new BitSet();
      IntStream.range(0, pairs.length).filter(i -> verdicts.known(pairs[i])).forEach(repeats::set);
      var manner = new Pairs.Manner(verdicts.job(), shrinks, repeats::get, occasion);
      AnswerSheet sheet = ask(pairs, manner, errand);
      for (int i : repeats.stream().toArray()) {
        if (verdicts.confirmed(pairs[i]) && sheet.get(i) instanceof Answer.Verdict again) {
          planted++;
          overlooked += again.holds() ? 0 : 1;
        }
      }
    }
    return new Plants(planted, overlooked);
  }

  /** About what so many pairs take, if they are like those of these rows. */
  Usage price(int[] rows, long count) {
    long[] pairs = step(tiles(rows), (row, pair) -> true);
    Pairs subjects = verdicts.subjects(pairs, Pairs.Manner.plain(verdicts.job()));
    return asker
        .estimate(verdicts.question(), subjects, IntStream.range(0, pairs.length).toArray())
        .times((double) count / Math.max(1, pairs.length));
  }

  /** The share of these rows' pairs that the store lacks, by a sample. */
  double unstoredShare(int[] rows) {
    long[] ends = Arrays.stream(rows).mapToLong(row -> space.left.partners(row).length).toArray();
    Arrays.parallelPrefix(ends, Long::sum);
    LongStream.Builder sample = LongStream.builder();
    int at = 0;
    for (long place :
        new SplittableRandom(0).longs(SAMPLE, 0, ends[ends.length - 1]).sorted().toArray()) {
      while (ends[at] <= place) {
        at++;
      }
      int partner = space.left.partners(rows[at])[(int) (ends[at] - 1 - place)];
      if (allowed(rows[at], partner)) {
        sample.add(space.pair(rows[at], partner));
      }
    }
    long[] pairs = sample.build().distinct().toArray();
    AnswerSheet sheet =
        asker.open(
            verdicts.question(), verdicts.subjects(pairs, Pairs.Manner.plain(verdicts.job())));
    return IntStream.range(0, pairs.length)
        .map(i -> sheet.get(i) == null ? 1 : 0)
        .average()
        .orElse(0);
  }

  private AnswerSheet ask(long[] pairs, Pairs.Manner manner, Errand errand) {
    AnswerSheet sheet = asker.open(verdicts.question(), verdicts.subjects(pairs, manner));
    int[] fresh = IntStream.range(0, pairs.length).filter(manner.repeats().negate()).toArray();
    long stored = Arrays.stream(fresh).filter(i -> sheet.get(i) != null).count();
    context.meter().reused(stored);
    if (stored < fresh.length) {
      asker.ask(sheet, IntStream.range(0, pairs.length).toArray(), errand);
    }
    Arrays.stream(fresh).forEach(i -> verdicts.put(pairs[i], requireNonNull(sheet.get(i))));
    return sheet;
  }

  private boolean mostlyUnknown(int row) {
    int[] partners = space.left.partners(row);
    long known =
        Arrays.stream(partners).filter(other -> verdicts.known(space.pair(row, other))).count();
    return known * REPEAT_RATIO <= partners.length;
  }

  private boolean allowed(int row, int partner) {
    return !space.symmetric() || row < partner;
  }

  private Iterator<Tile> tiles(int[] rows) {
    Collection<List<Integer>> blocks =
        Arrays.stream(rows)
            .boxed()
            .collect(Collectors.groupingBy(space.left::block, TreeMap::new, Collectors.toList()))
            .values();
    return blocks.stream()
        .flatMap(block -> Lists.partition(block, TILE_ROWS).stream())
        .toList()
        .stream()
        .flatMap(
            run ->
                Lists.partition(Ints.asList(space.left.partners(run.get(0))), TILE_PARTNERS)
                    .stream()
                    .map(partners -> new Tile(run, partners)))
        .iterator();
  }

  /** The wanted pairs of the next tiles, each once. */
  private long[] step(Iterator<Tile> tiles, BiPredicate<Integer, Long> wanted) {
    LongStream.Builder pairs = LongStream.builder();
    for (int size = 0; size < STEP_PAIRS && tiles.hasNext(); ) {
      context.cancellation().check();
      Tile tile = tiles.next();
      size += tile.rows().size() * tile.partners().size();
      for (int row : tile.rows()) {
        for (int partner : tile.partners()) {
          if (allowed(row, partner) && wanted.test(row, space.pair(row, partner))) {
            pairs.add(space.pair(row, partner));
          }
        }
      }
    }
    return pairs.build().sorted().distinct().toArray();
  }
}

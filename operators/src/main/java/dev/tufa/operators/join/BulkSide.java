package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One side of a join that stays with the workers, and the ways to get a few of its rows. */
public final class BulkSide {
  /** A row brings some 20 neighbours to the driver, but they share much with other rows'. */
  private static final int HELD_PER_ROW = 5;

  /** A window has fewer rows if its texts are longer than this. */
  private static final double USUAL_LENGTH = 100;

  final Codebook codebook = new Codebook();
  private final BulkRows rows;
  private final Totals totals;
  private final int window;

  private record Totals(long weight, long characters) implements Serializable {
    static Totals of(Page page) {
      return IntStream.range(0, page.size())
          .mapToObj(page::row)
          .map(row -> new Totals(row.weight(), text(row).length()))
          .reduce(new Totals(0, 0), Totals::plus);
    }

    Totals plus(Totals other) {
      return new Totals(weight + other.weight, characters + other.characters);
    }
  }

  BulkSide(BulkRows rows, int mostHeld) {
    this.rows = rows;
    this.totals = rows.pages().fold(Totals::of, Totals::plus);
    Texts.check(List.of(rows.longestText()));
    double length = Math.max(USUAL_LENGTH, (double) totals.characters() / rows.size());
    // In whole tiles, so that a sweep's requests are full.
    int tiles = (int) (mostHeld * USUAL_LENGTH / length / HELD_PER_ROW / Sweep.TILE_ROWS);
    this.window = Math.max(1, tiles) * Sweep.TILE_ROWS;
  }

  public static String text(Page.Row row) {
    return requireNonNull(row.texts().get(0));
  }

  public static String block(Page.Row row) {
    return requireNonNull(row.texts().get(1));
  }

  static String block(Page page, int row) {
    return requireNonNull(page.text(1, row));
  }

  static Set<String> blocks(List<Page.Row> some) {
    return some.stream().map(BulkSide::block).collect(Collectors.toCollection(HashSet::new));
  }

  public BulkRows rows() {
    return rows;
  }

  public int size() {
    return rows.size();
  }

  long weight() {
    return totals.weight();
  }

  /** How many rows the driver takes at a time. */
  public int window() {
    return window;
  }

  /** All the rows in order, a window at a time. */
  public void forEachWindow(Consumer<List<Page.Row>> action) {
    for (int start = 0, seen = 0; seen < size(); start += window) {
      List<Page.Row> some = between(start, start + window);
      seen += some.size();
      if (!some.isEmpty()) {
        action.accept(some);
      }
    }
  }

  /** Those whose numbers are from one up to another. */
  List<Page.Row> between(int from, int to) {
    return rows.first(to - from, page -> row -> from <= page.number(row) && page.number(row) < to);
  }

  /** The positions of these rows' texts, by number. */
  Map<Long, Integer> codes(IntStream numbers) {
    return rows.numbered(numbers.distinct().asLongStream().toArray()).stream()
        .collect(Collectors.toMap(Page.Row::number, codebook::code));
  }

  /** A window of rows, each as likely as any other. */
  public List<Page.Row> sample(Fingerprint ticket) {
    return rows.lowest(window, page -> Lowest.drawn(page, row -> 1, ticket));
  }

  /** The first window of the rows of these blocks that come after a number. */
  List<Page.Row> inBlocks(Set<String> blocks, long after) {
    return rows.first(
        window, page -> row -> page.number(row) > after && blocks.contains(block(page, row)));
  }

  /** A window of the rows of these blocks, each as likely as any other. */
  List<Page.Row> sampleOf(Set<String> blocks, Fingerprint ticket) {
    return rows.lowest(
        window,
        page -> Lowest.drawn(page, row -> blocks.contains(block(page, row)) ? 1 : 0, ticket));
  }

  /** As {@link Lottery#draw}, among the other rows. */
  List<Page.Row> draw(BitSet except, int count, Fingerprint ticket) {
    return rows.lowest(
        count,
        page ->
            Lowest.drawn(
                page, row -> except.get((int) page.number(row)) ? 0 : page.weight(row), ticket));
  }

  /** How many rows each of these blocks has. */
  Multiset<String> sizes(Set<String> blocks) {
    return rows.pages()
        .fold(
            page ->
                IntStream.range(0, page.size())
                    .mapToObj(row -> block(page, row))
                    .filter(blocks::contains)
                    .collect(Collectors.toCollection(HashMultiset::create)),
            (HashMultiset<String> first, HashMultiset<String> second) -> {
              first.addAll(second);
              return first;
            });
  }

  /** Some rows as in {@link JoinSide}, with the codebook's positions. */
  DistinctRows coded(List<Page.Row> some) {
    Map<String, Integer> blocks = new LinkedHashMap<>();
    int[][] codes = {
      some.stream().mapToInt(codebook::code).toArray(),
      some.stream()
          .mapToInt(row -> blocks.computeIfAbsent(block(row), unused -> blocks.size()))
          .toArray()
    };
    return new DistinctRows(
        List.of(codebook.texts(), List.copyOf(blocks.keySet())),
        codes,
        some.stream().mapToLong(Page.Row::weight).toArray());
  }
}

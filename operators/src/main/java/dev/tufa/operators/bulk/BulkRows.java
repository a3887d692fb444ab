package dev.tufa.operators.bulk;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.operators.Input;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** An operator's input that stays with the engine's workers. It is as {@link DistinctRows} else. */
public final class BulkRows implements Input {
  /** Enough to tell the tickets of this statement from void ones that lie among them. */
  private static final int TICKETS_SEEN = 1_000;

  private final Bulk<Page> pages;
  private final int columns;
  private final int size;
  private final Supplier<Fingerprint> fingerprint = Suppliers.memoize(this::hash);

  public BulkRows(Bulk<Page> pages, int columns, int size) {
    this.pages = pages;
    this.columns = columns;
    this.size = size;
  }

  public Bulk<Page> pages() {
    return pages;
  }

  public int columns() {
    return columns;
  }

  @Override
  public int size() {
    return size;
  }

  /** So many rows with the lowest keys, the lowest first. One whose key is infinite is left out. */
  public List<Page.Row> lowest(int count, Bulk.Task<Page, IntToDoubleFunction> keys) {
    return pages.fold(page -> Lowest.of(page, count, keys.apply(page)), Lowest::merge).rows();
  }

  /** So many of the rows that pass a test, in the order of their numbers. */
  public List<Page.Row> first(int count, Bulk.Task<Page, IntPredicate> wanted) {
    return lowest(
        count,
        page -> {
          IntPredicate test = wanted.apply(page);
          return row -> test.test(row) ? 0 : Double.POSITIVE_INFINITY;
        });
  }

  /** One of the longest texts, or an empty one. */
  public String longestText() {
    return pages.fold(
        page ->
            IntStream.range(0, page.size())
                .mapToObj(page::row)
                .flatMap(row -> row.texts().stream().map(Strings::nullToEmpty))
                .reduce("", BulkRows::longer),
        BulkRows::longer);
  }

  /** So many rows, each as likely as any other, in the order of their numbers. */
  public Page sample(int count, Fingerprint ticket) {
    List<Page.Row> rows =
        new ArrayList<>(lowest(count, page -> Lowest.drawn(page, row -> 1, ticket)));
    rows.sort(Comparator.comparingLong(Page.Row::number));
    return new Page(columns, rows);
  }

  /** The rows that have these numbers, in the same order. */
  public List<Page.Row> numbered(long[] numbers) {
    Map<Long, Integer> places = new HashMap<>();
    Arrays.stream(numbers).forEach(number -> places.put(number, places.size()));
    return lowest(
        places.size(),
        page ->
            row -> {
              Integer place = places.get(page.number(row));
              return place == null ? Double.POSITIVE_INFINITY : place;
            });
  }

  /** Only the driver knows which tickets are valid, so tasks bring it what looks like one. */
  @Override
  public boolean holdsImages() {
    return Tickets.anyValid()
        && new Page(columns, first(TICKETS_SEEN, BulkRows::likeTickets)).distinct().holdsImages();
  }

  @Override
  public Fingerprint fingerprint() {
    return fingerprint.get();
  }

  private static String longer(String first, String second) {
    return first.length() < second.length() ? second : first;
  }

  private static IntPredicate likeTickets(Page page) {
    return row ->
        page.row(row).texts().stream().filter(Objects::nonNull).anyMatch(Tickets::mayBeIn);
  }

  private Fingerprint hash() {
    return pages.fold(
        page ->
            IntStream.range(0, page.size())
                .mapToObj(row -> hash(page.row(row)))
                .reduce(new Fingerprint(0, 0), BulkRows::sum),
        BulkRows::sum);
  }

  private static Fingerprint hash(Page.Row row) {
    List<String> parts = new ArrayList<>(List.of(row.number() + " " + row.weight()));
    row.texts().forEach(text -> parts.add(Strings.nullToEmpty(text)));
    return Fingerprint.of(parts);
  }

  /** A sum is the same however the rows are cut into pages. */
  private static Fingerprint sum(Fingerprint first, Fingerprint second) {
    return new Fingerprint(first.high() + second.high(), first.low() + second.low());
  }
}

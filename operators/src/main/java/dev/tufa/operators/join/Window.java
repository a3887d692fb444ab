package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Lists;
import com.google.common.primitives.ImmutableIntArray;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Some left rows of a large join, and the neighbours that the workers have found for them. */
final class Window implements Neighbourhood {
  /** The right side, as the workers keep it. */
  record Others(Painter painter, Bulk<Portraits> portraits, Bulk<Shard> shards) {}

  /** Where a row is among some portraits, and its text's position in its side's codebook. */
  private record Member(Portraits portraits, Grams grams, int at, int code) {
    Page.Row row() {
      return portraits.page.row(at);
    }

    String block() {
      return BulkSide.block(portraits.page, at);
    }
  }

  private final BulkSpace space;
  private final Others others;
  private final Portraits own;
  private final BiConsumer<Page.Row, Page.Row> listener;
  private final List<Member> lefts;
  private final List<Member> rights = new ArrayList<>();

  /** By its number in its side, the place of each right row here. */
  private final Map<Integer, Integer> places = new HashMap<>();

  private final ImmutableMultiset<String> blockSizes;
  private long spareReach;

  /**
   * The listener hears of each left and right row that match.
   *
   * @param spareReach how much reach its rows may be given in all, after their first
   */
  Window(
      BulkSpace space,
      Portraits own,
      Others others,
      long spareReach,
      BiConsumer<Page.Row, Page.Row> listener) {
    this.space = space;
    this.others = others;
    this.own = own;
    this.spareReach = spareReach;
    this.listener = listener;
    this.lefts = members(own, space.left());
    this.blockSizes =
        ImmutableMultiset.copyOf(
            space.right().sizes(new HashSet<>(Lists.transform(lefts, Member::block))));
  }

  /** Whether its rows wanted more neighbours than they were given. */
  boolean crowded() {
    return spareReach < 0;
  }

  @Override
  public int lefts() {
    return lefts.size();
  }

  @Override
  public int rights() {
    return rights.size();
  }

  @Override
  public boolean symmetric() {
    return false;
  }

  @Override
  public boolean mutual() {
    return false;
  }

  @Override
  public int[][] nearest(boolean onLeft, List<Row> rows) {
    spareReach -= rows.stream().filter(row -> row.matches > 0).mapToLong(row -> row.reach).sum();
    if (rows.isEmpty() || crowded()) {
      return new int[rows.size()][0];
    }
    var query =
        new Shard.Query(
            own.only(rows.stream().mapToInt(row -> row.number).toArray()),
            ImmutableIntArray.copyOf(rows.stream().mapToInt(row -> row.reach)),
            blockSizes,
            others.painter());
    Hits hits = others.shards().fold(shard -> shard.search(query), Hits::merge);
    fetch(IntStream.range(0, rows.size()).flatMap(hits::numbers));
    return IntStream.range(0, rows.size())
        .mapToObj(row -> hits.numbers(row).map(number -> requireNonNull(places.get(number))))
        .map(IntStream::toArray)
        .toArray(int[][]::new);
  }

  @Override
  public boolean mayMatch(int left, int right) {
    return lefts.get(left).block().equals(rights.get(right).block());
  }

  @Override
  public void measure(Candidate candidate) {
    Member left = lefts.get(candidate.left.number);
    Member right = rights.get(candidate.right.number);
    float meaning = own.sketches.cosine(left.at(), right.portraits().sketches, right.at());
    candidate.measure(meaning, left.grams(), left.at(), right.grams(), right.at());
  }

  @Override
  public long pair(int left, int right) {
    return space.pair(lefts.get(left).code(), rights.get(right).code());
  }

  @Override
  public void matched(int left, int right) {
    listener.accept(lefts.get(left).row(), rights.get(right).row());
  }

  @Override
  public void close() {
    space.verdicts().thin();
    space.release();
  }

  private void fetch(IntStream numbers) {
    int[] fresh = numbers.filter(number -> !places.containsKey(number)).sorted().toArray();
    if (fresh.length > 0) {
      Portraits fetched =
          Portraits.gather(
              others.portraits(), number -> Arrays.binarySearch(fresh, (int) number) >= 0);
      for (Member member : members(fetched, space.right())) {
        places.put((int) fetched.page.number(member.at()), rights.size());
        rights.add(member);
      }
    }
  }

  private List<Member> members(Portraits some, BulkSide side) {
    var grams = new Grams(some.grams, others.painter().weights);
    return IntStream.range(0, some.size())
        .mapToObj(at -> new Member(some, grams, at, side.codebook.code(some.page.row(at))))
        .toList();
  }
}

package dev.tufa.operators.score;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Embedder;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.BulkRows;
import dev.tufa.operators.bulk.Lowest;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.learning.Scorer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The texts of a large input that a search has fetched, numbered as they came. */
final class Contenders {
  /** They show a ranker what the texts have in common. */
  private static final int SAMPLE = 5_000;

  /** So many promising texts are fetched at a time. */
  private static final int LEADERS = 5_000;

  /** Tasks rank all texts anew only once the scores have grown by this factor. */
  private static final int WORTH_A_PASS = 3;

  private final BulkRows input;
  private final List<Page.Row> rows = new ArrayList<>();
  private final Map<Long, Integer> places = new HashMap<>();
  private int knownAtPass;

  Contenders(BulkRows input) {
    this.input = input;
  }

  /** Adds those that are new, and gives the place of each. */
  @CanIgnoreReturnValue
  int[] add(List<Page.Row> more) {
    for (Page.Row row : more) {
      if (places.putIfAbsent(row.number(), rows.size()) == null) {
        rows.add(row);
      }
    }
    return more.stream().mapToInt(row -> requireNonNull(places.get(row.number()))).toArray();
  }

  /** Adds texts that are as good as any, and gives them. */
  List<String> addSample(Fingerprint ticket) {
    Page sample = input.sample(SAMPLE, ticket);
    add(IntStream.range(0, sample.size()).mapToObj(sample::row).toList());
    return sample.distinct().texts(0);
  }

  Page.Row get(int text) {
    return rows.get(text);
  }

  /** A view that grows with them. */
  List<String> texts() {
    return Lists.transform(rows, row -> requireNonNull(row.texts().get(0)));
  }

  /** The same. */
  List<Long> weights() {
    return Lists.transform(rows, Page.Row::weight);
  }

  /** The input's numbers of the texts that a board knows, in order. */
  long[] numbers(Leaderboard board) {
    return board.known().stream().mapToLong(text -> get(text).number()).sorted().toArray();
  }

  /** Tasks draw among all the unknown texts, so what has been fetched cannot bias the draw. */
  int[] draw(Leaderboard board, int count, Fingerprint ticket) {
    long[] known = numbers(board);
    return add(
        input
            .pages()
            .fold(
                page ->
                    Lowest.of(
                        page,
                        count,
                        Lowest.drawn(
                            page, row -> isAmong(known, page, row) ? 0 : page.weight(row), ticket)),
                Lowest::merge)
            .rows());
  }

  /** Unknown texts, the most promising first. The context has the ranker's embedder. */
  int[] rank(StatementContext context, Ranker ranker, Leaderboard board) {
    int[] ranked = ranker.rank(board);
    long[] known = numbers(board);
    if (ranked.length > 0
        && known.length < WORTH_A_PASS * knownAtPass
        && known.length < knownAtPass + LEADERS) {
      return ranked;
    }
    knownAtPass = known.length;
    Scorer scorer = ranker.scorer();
    try (Bulk<Lowest> leaders =
        input
            .pages()
            .map(context, "Guessing", (page, embedder) -> leaders(page, scorer, known, embedder))) {
      return add(leaders.fold(some -> some, Lowest::merge).rows());
    }
  }

  private static Lowest leaders(Page page, Scorer scorer, long[] known, Embedder embedder) {
    double[] merits = scorer.margins(page.distinct().texts(0), embedder);
    return Lowest.of(
        page, LEADERS, row -> isAmong(known, page, row) ? Double.POSITIVE_INFINITY : -merits[row]);
  }

  private static boolean isAmong(long[] numbers, Page page, int row) {
    return Arrays.binarySearch(numbers, page.number(row)) >= 0;
  }
}

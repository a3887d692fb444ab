package dev.tufa.planner.catalog.join;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tufa.planner.catalog.Excerpt;
import dev.tufa.planner.catalog.Queries;
import dev.tufa.planner.engine.Profile;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.BigIntVector;
import org.jspecify.annotations.Nullable;

/** The keys of one column in an excerpt, under each of its cleanings. */
record Keys(
    KeyColumn column, long rows, Map<Cleaning, Codes> cleaned, double density, boolean sampled) {
  /** A cleaning may merge a few keys, as dirty ones are often there twice. */
  private static final double UNIQUE_SHARE = 0.8;

  /** The distinct codes in order, and how many rows have each. */
  @SuppressWarnings("ArrayRecordComponent") // A million boxed numbers would not fit.
  record Codes(long[] values, int[] rows, long allRows) {
    static Codes of(long[] codes) {
      Arrays.sort(codes);
      long[] values = new long[codes.length];
      int[] rows = new int[codes.length];
      int count = 0;
      for (long code : codes) {
        if (count == 0 || values[count - 1] != code) {
          values[count++] = code;
        }
        rows[count - 1]++;
      }
      return new Codes(Arrays.copyOf(values, count), Arrays.copyOf(rows, count), codes.length);
    }

    boolean isUnique() {
      return values.length == allRows;
    }
  }

  static Keys read(KeyColumn column, String name, Excerpt excerpt, Queries queries) {
    List<Cleaning> cleanings = column.cleanings();
    List<LongStream.Builder> codes =
        cleanings.stream().map(unused -> LongStream.builder()).toList();
    var rows = new AtomicLong();
    String sql =
        "SELECT %s FROM excerpt WHERE %s IS NOT NULL"
            .formatted(
                cleanings.stream()
                    .map(cleaning -> cleaning.code(name, column))
                    .collect(joining(", ")),
                name);
    queries
        .workspace()
        .read(
            queries.plan(sql, excerpt),
            batch -> {
              rows.addAndGet(batch.getRowCount());
              for (int i = 0; i < codes.size(); i++) {
                var vector = (BigIntVector) batch.getVector(i);
                IntStream.range(0, batch.getRowCount())
                    .filter(row -> !vector.isNull(row))
                    .mapToLong(vector::get)
                    .forEach(codes.get(i));
              }
            });
    Map<Cleaning, Codes> cleaned = new EnumMap<>(Cleaning.class);
    for (int i = 0; i < codes.size(); i++) {
      cleaned.put(cleanings.get(i), Codes.of(codes.get(i).build().toArray()));
    }
    return new Keys(
        column,
        rows.get(),
        cleaned,
        density(cleaned.get(Cleaning.NUMBER)),
        excerpt.basis() != Profile.Basis.ALL_ROWS);
  }

  /** For each cleaning that both columns have and that keeps the other's keys apart. */
  Stream<Overlap> overlaps(Keys right) {
    return cleaned.keySet().stream()
        .filter(
            cleaning ->
                right.cleaned.containsKey(cleaning)
                    && right.codes(cleaning).values().length
                        >= Math.max(1, UNIQUE_SHARE * (double) right.rows))
        .map(cleaning -> overlap(cleaning, right));
  }

  Codes codes(Cleaning cleaning) {
    return requireNonNull(cleaned.get(cleaning));
  }

  private Overlap overlap(Cleaning cleaning, Keys right) {
    Codes own = codes(cleaning);
    long[] targets = right.codes(cleaning).values();
    long matched = 0;
    long keys = 0;
    for (int i = 0; i < own.values().length; i++) {
      if (Arrays.binarySearch(targets, own.values()[i]) >= 0) {
        matched += own.rows()[i];
        keys++;
      }
    }
    return new Overlap(
        cleaning,
        (double) matched / (double) Math.max(1, rows),
        keys,
        (double) keys / targets.length,
        right.density);
  }

  /** By the median gap, so that an id such as 999999 does not make 1, 2, 3 look sparse. */
  private static double density(@Nullable Codes codes) {
    long[] numbers = codes == null ? new long[0] : codes.values();
    if (numbers.length < 2) {
      return 1;
    }
    double[] gaps =
        IntStream.range(1, numbers.length)
            .limit(1_000)
            .mapToDouble(i -> (double) (numbers[i] - numbers[i - 1]))
            .sorted()
            .toArray();
    return 1 / Math.abs(gaps[gaps.length / 2]);
  }
}

package dev.tufa.operators.join;

import com.google.common.collect.Lists;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** Some rows of a large side, with all that it takes to say how alike they are to others. */
final class Portraits implements Serializable {
  private static final long serialVersionUID = 1L;

  final Page page;
  final Sketches sketches;
  final int[][] grams;

  /** Picks rows by their numbers. */
  interface Numbers extends LongPredicate, Serializable {
    /** From one up to another. */
    static Numbers between(int from, int to) {
      return number -> from <= number && number < to;
    }
  }

  Portraits(Page page, Sketches sketches, int[][] grams) {
    this.page = page;
    this.sketches = sketches;
    this.grams = grams;
  }

  /**
   * Those whose numbers pass a test, from wherever they lie, in an order that is always the same.
   */
  static Portraits gather(Bulk<Portraits> all, Numbers wanted) {
    ArrayList<Portraits> parts =
        all.fold(
            part -> {
              int[] rows =
                  IntStream.range(0, part.size())
                      .filter(row -> wanted.test(part.page.number(row)))
                      .toArray();
              return new ArrayList<Portraits>(
                  rows.length == 0 ? List.of() : List.of(part.only(rows)));
            },
            Bulk::concat);
    parts.sort(Comparator.comparingLong(part -> part.page.number(0)));
    return new Portraits(
        new Page(
            2,
            parts.stream()
                .flatMap(part -> IntStream.range(0, part.size()).mapToObj(part.page::row))
                .toList()),
        Sketches.joined(Lists.transform(parts, part -> part.sketches)),
        parts.stream().flatMap(part -> Arrays.stream(part.grams)).toArray(int[][]::new));
  }

  int size() {
    return page.size();
  }

  Portraits only(int[] rows) {
    return new Portraits(
        new Page(2, Arrays.stream(rows).mapToObj(page::row).toList()),
        sketches.only(rows),
        Arrays.stream(rows).mapToObj(row -> grams[row]).toArray(int[][]::new));
  }
}

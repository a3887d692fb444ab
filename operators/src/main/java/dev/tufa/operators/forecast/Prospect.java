package dev.tufa.operators.forecast;

import dev.tufa.cost.Range;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.Input;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The texts that an operator is expected to meet.
 *
 * @param rows texts that stand for them: the very ones, a sample, or more than will reach it
 * @param scale how many it will meet for each of those; just {@link Range#ONE} for the very ones
 * @param source all the texts, if the rows are a sample of them
 */
public record Prospect(DistinctRows rows, Range scale, Optional<Source> source) {
  /** So many distinct rows, which are read only if they are asked for. */
  public record Source(int size, Supplier<? extends Input> rows, boolean bulk) {}

  public Prospect(DistinctRows rows, Range scale) {
    this(rows, scale, Optional.empty());
  }

  /** A sample that stands for all of so many rows. */
  public static Prospect sampled(DistinctRows sample, int size, Supplier<DistinctRows> all) {
    return sampled(sample, new Source(size, all, false));
  }

  public static Prospect sampled(DistinctRows sample, Source source) {
    return new Prospect(
        sample, Range.of((double) source.size() / sample.size()), Optional.of(source));
  }

  /** Whether the texts are so many that they will stay with the engine's workers. */
  public boolean isBulk() {
    return source.filter(Source::bulk).isPresent();
  }

  public Prospect withScale(Range other) {
    return new Prospect(rows, other, source);
  }

  /**
   * For work that is paid for by the text. Rows of several columns may share their texts, so a
   * large input need hold no more of them than its sample.
   */
  Prospect byText() {
    return isBulk() && rows.columns() > 1
        ? withScale(new Range(Math.min(1, scale.low()), scale.likely(), scale.high()))
        : this;
  }

  /** Whether it expects to meet all the texts that were found, and no others. */
  boolean expectsAll() {
    return scale.likely() == thinning();
  }

  /** How many rows were found for each of those at hand. */
  double thinning() {
    return source.map(all -> (double) all.size() / rows.size()).orElse(1.0);
  }

  Input all() {
    return source.<Input>map(all -> all.rows().get()).orElse(rows);
  }
}

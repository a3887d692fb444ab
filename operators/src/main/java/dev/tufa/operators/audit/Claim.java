package dev.tufa.operators.audit;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * One half of a promise, or all of it, in the form that an audit can test: the harm of the wrong
 * guesses among unasked rows is at most an allowance. Both are summed over the table's rows.
 *
 * @param harm what a wrong guess weighs, by the label guessed
 * @param credit what a row adds to the allowance, by the label that it is given
 * @param bets the stakes that its {@link Evidence} tries; any are valid, and apt ones save draws
 */
public record Claim(
    String name, IntToDoubleFunction harm, IntToDoubleFunction credit, ImmutableDoubleArray bets) {
  /** A filter's label for a row that it leaves out. */
  public static final int REJECTED = 0;

  /** A filter's label for a row that it returns. */
  public static final int ACCEPTED = 1;

  public Claim(String name, IntToDoubleFunction harm, IntToDoubleFunction credit) {
    this(name, harm, credit, Evidence.BOLD);
  }

  /** At least this share of the rows have the right label, whatever it is. */
  public static List<Claim> ofAccuracy(double share) {
    return List.of(new Claim("accuracy", label -> 1, label -> 1 - share, Evidence.CAUTIOUS));
  }

  /**
   * A filter's promise. With A rows returned, F of them wrongly, and M missed, recall R means
   * {@code A - F >= R (A - F + M)}, that is {@code R M + (1 - R) F <= (1 - R) A}; and precision P
   * means {@code F <= (1 - P) A}.
   */
  public static List<Claim> ofFilter(double recall, double precision) {
    return ofLabel(ACCEPTED, "", recall, precision);
  }

  /** A BOOLEAN column's promise: a filter's for each value, since a query may select either. */
  public static List<Claim> ofColumn(double recall, double precision) {
    return Stream.concat(
            ofFilter(recall, precision).stream(),
            ofLabel(REJECTED, " of FALSE", recall, precision).stream())
        .toList();
  }

  private static List<Claim> ofLabel(int kept, String suffix, double recall, double precision) {
    return List.of(
        new Claim(
            "recall" + suffix,
            label -> label == kept ? 1 - recall : recall,
            label -> label == kept ? 1 - recall : 0),
        new Claim(
            "precision" + suffix,
            label -> label == kept ? 1 : 0,
            label -> label == kept ? 1 - precision : 0));
  }
}

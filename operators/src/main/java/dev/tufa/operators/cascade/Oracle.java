package dev.tufa.operators.cascade;

/** The LLM, as a cascade sees it: the source of each row's right label. */
public interface Oracle {
  /** How many of the table's rows each row stands for. */
  long[] weights();

  /** Each row's label, or {@link Ledger#UNKNOWN}. Asking about one row may settle others too. */
  int[] answers();

  /**
   * Settles these rows, or throws.
   *
   * @param later about how many more rows are likely to be asked about after them
   */
  void ask(int[] rows, long later);
}

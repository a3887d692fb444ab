package dev.tufa.operators;

/** The pairs of texts that a semantic join may match. The left text is the one before MATCHES. */
public sealed interface JoinInput {
  /** The side whose rows the query reports as matched or unmatched, as an outer join does. */
  enum Kept {
    NEITHER,
    LEFT,
    RIGHT
  }

  Kept kept();

  /** The pairs within each block. */
  record InBlocks(JoinSide left, JoinSide right, @Override Kept kept) implements JoinInput {}

  /** The pairs that are listed in columns 0 and 1, which have no NULLs. */
  record Listed(DistinctRows pairs, @Override Kept kept) implements JoinInput {}
}

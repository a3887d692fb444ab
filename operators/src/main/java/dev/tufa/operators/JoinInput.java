package dev.tufa.operators;

import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.BulkRows;
import java.util.List;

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

  /**
   * The same for sides that stay with the engine's workers. Their columns are as in {@link
   * JoinSide}, every block has rows on both, and a block's rows are numbered one after another.
   *
   * @param pairs how many there are in all the blocks
   * @param mostHeld about how many rows the driver may hold
   */
  record InBulk(
      BulkRows left, BulkRows right, long pairs, int mostHeld, @Override Kept kept, Tables engine)
      implements JoinInput {}

  /** What the engine can do with the sides of a large join. */
  interface Tables {
    /** Brings both sides to the driver after all. */
    InBlocks whole();

    /** The two sides as a forecast knows them. */
    List<Input> asForecast();

    /** Keeps a label for each text of one side; gives rows of a text and its label. */
    BulkRows withLabels(boolean left, BulkAnswers labels);
  }

  /** The pairs that are listed in columns 0 and 1, which have no NULLs. */
  record Listed(DistinctRows pairs, @Override Kept kept) implements JoinInput {}
}

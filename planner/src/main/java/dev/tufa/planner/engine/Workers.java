package dev.tufa.planner.engine;

import dev.tufa.operators.bulk.AnswerPage;
import dev.tufa.operators.bulk.Bulk;
import dev.tufa.operators.bulk.Page;
import org.apache.calcite.rel.RelNode;

/** The machines of a distributed engine, as one statement uses them. */
public interface Workers {
  /**
   * The driver holds up to so many of a stage's distinct rows, and leaves more with the workers.
   */
  int mostHeld();

  /**
   * Runs a fragment whose columns are some texts, a count and a row's number. It has some rows, and
   * reads only stored ones, since it may run again.
   */
  Bulk<Page> pages(RelNode fragment);

  /**
   * Keeps the answers as rows of a number and a text; returns a name for a {@link StoredRows},
   * whose own numbers follow no order.
   */
  String store(Bulk<AnswerPage> answers);
}

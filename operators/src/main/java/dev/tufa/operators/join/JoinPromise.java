package dev.tufa.operators.join;

import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Promise;

/** What a join that did not ask about every pair says of its result. */
sealed interface JoinPromise extends Promise {
  /** The audit proved the recall. The confidence is that of the whole statement. */
  record Audited(String rows, double recall, double confidence) implements JoinPromise {
    @Override
    public String describe() {
      return "confirmed every pair, and proved with %s confidence that >= %s of the %s with a match have all of theirs"
          .formatted(Figures.percent(confidence), Figures.percent(recall), rows);
    }
  }

  /** The audit was skipped. */
  record Unaudited(String rows, double recall) implements JoinPromise {
    @Override
    public String describe() {
      return "confirmed every pair, and aimed at all the matches of %s of the %s with any, not proved"
          .formatted(Figures.percent(recall), rows);
    }
  }
}

package dev.tufa.operators.asking;

import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;

/** A model to ask, and whether it is the small one, whose answers are only opinions. */
record Respondent(Llm llm, Price price, boolean small) {
  /**
   * A free LLM's tokens count, so that a budget bounds any statement; a free small model's don't.
   */
  Bill bill(Usage usage) {
    return small && llm.profile().free() ? Bill.NONE : Bill.of(usage, price);
  }
}

package dev.tufa.core.meter;

/** How close an operator's result is to asking the LLM about every row. */
public interface Promise {
  Promise EXACT = new Exact();

  String describe();

  /** Every text that mattered was asked about. */
  record Exact() implements Promise {
    @Override
    public String describe() {
      return "exact";
    }
  }

  /** The audit proved these bounds. The confidence is that of the whole statement. */
  record Proved(double recall, double precision, double confidence) implements Promise {
    @Override
    public String describe() {
      return "proved recall >= %s and precision >= %s with %s confidence"
          .formatted(
              Figures.percent(recall), Figures.percent(precision), Figures.percent(confidence));
    }
  }

  /** The cascade aimed at these bounds, and skipped the audit. */
  record Aimed(double recall, double precision) implements Promise {
    @Override
    public String describe() {
      return "aimed at recall %s and precision %s, not proved"
          .formatted(Figures.percent(recall), Figures.percent(precision));
    }
  }
}

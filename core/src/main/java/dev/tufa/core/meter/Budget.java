package dev.tufa.core.meter;

/** The most that may be spent. A limit that does not apply is infinite. */
public record Budget(double tokens, double dollars) {
  public static final Budget NONE = ofTokens(Double.POSITIVE_INFINITY);

  public static Budget ofTokens(double tokens) {
    return new Budget(tokens, Double.POSITIVE_INFINITY);
  }

  public static Budget ofDollars(double dollars) {
    return new Budget(Double.POSITIVE_INFINITY, dollars);
  }

  public boolean allows(Bill bill) {
    return bill.tokens() <= tokens && bill.dollars() <= dollars;
  }

  /** The lower of each limit. */
  public Budget within(Budget other) {
    return new Budget(Math.min(tokens, other.tokens), Math.min(dollars, other.dollars));
  }

  /** What is left once a bill is paid. */
  public Budget after(Bill bill) {
    return new Budget(Math.max(0, tokens - bill.tokens()), Math.max(0, dollars - bill.dollars()));
  }

  /** The cause and the cure of a statement's refusal, to follow "The statement needs ..., and". */
  public String shortfall() {
    return "its budget is " + this + ". Raise the setting budget";
  }

  public boolean inDollars() {
    return Double.isFinite(dollars);
  }

  @Override
  public String toString() {
    if (inDollars()) {
      return Figures.dollars(dollars) + (Double.isFinite(tokens) ? " and " + ofTokens(tokens) : "");
    }
    return Double.isFinite(tokens) ? Figures.count((long) tokens, "token") : "none";
  }
}

package dev.tufa.core.meter;

/** Tokens and what they cost, of any models; {@code assumed} if a price in it is. */
public record Bill(long tokens, double dollars, boolean assumed) {
  public static final Bill NONE = new Bill(0, 0, false);

  public static Bill of(Usage usage, Price price) {
    return new Bill(usage.total(), price.dollars(usage), price.assumed() && usage.total() > 0);
  }

  public Bill plus(Bill other) {
    return new Bill(tokens + other.tokens, dollars + other.dollars, assumed || other.assumed);
  }
}

package dev.tufa.core.meter;

/** Dollars per million tokens; {@code assumed} if neither the user nor a price list gave them. */
public record Price(double input, double output, boolean assumed) {
  public static final Price FREE = new Price(0, 0, false);

  public double dollars(Usage usage) {
    return (usage.input() * input + usage.output() * output) / 1e6;
  }
}

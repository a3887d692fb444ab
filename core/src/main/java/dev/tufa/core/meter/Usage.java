package dev.tufa.core.meter;

/** Tokens sent to a model and received from it. */
public record Usage(long input, long output) {
  public static final Usage NONE = new Usage(0, 0);

  public Usage plus(Usage other) {
    return new Usage(input + other.input, output + other.output);
  }

  public Usage minus(Usage other) {
    return new Usage(input - other.input, output - other.output);
  }

  /** Scales an estimate, rounding up. */
  public Usage times(double factor) {
    return new Usage((long) Math.ceil(input * factor), (long) Math.ceil(output * factor));
  }

  public long total() {
    return input + output;
  }
}

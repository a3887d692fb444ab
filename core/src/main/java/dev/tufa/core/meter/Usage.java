package dev.tufa.core.meter;

/** Tokens sent to a model and received from it. */
public record Usage(long input, long output) {
  public static final Usage NONE = new Usage(0, 0);

  public Usage plus(Usage other) {
    return new Usage(input + other.input, output + other.output);
  }

  public long total() {
    return input + output;
  }
}

package dev.tufa.cost;

import dev.tufa.core.meter.Usage;
import java.util.OptionalDouble;

/**
 * What has been measured of a model, as totals.
 *
 * @param estimated the tokens that its requests were expected to take
 * @param actual those that they took
 * @param seconds their times, added up even where they ran at once
 */
public record Pace(Usage estimated, Usage actual, double seconds) {
  public static final Pace UNMEASURED = new Pace(Usage.NONE, Usage.NONE, 0);

  public Pace plus(Pace other) {
    return new Pace(
        estimated.plus(other.estimated), actual.plus(other.actual), seconds + other.seconds);
  }

  /** This after a newer measurement, which counts at least as much as all before it. */
  public Pace updated(Pace newer) {
    double weight = Math.min(1, newer.seconds / Math.max(1e-9, seconds));
    return new Pace(estimated.times(weight), actual.times(weight), seconds * weight).plus(newer);
  }

  /** The tokens that will really be taken, since a model that thinks first takes many more. */
  public Usage corrected(Usage estimate) {
    if (estimated.input() == 0 || estimated.output() == 0) {
      return estimate;
    }
    return new Usage(
        (long) Math.ceil((double) estimate.input() * actual.input() / estimated.input()),
        (long) Math.ceil((double) estimate.output() * actual.output() / estimated.output()));
  }

  /** For one estimated token of one request. */
  OptionalDouble secondsPerToken() {
    return estimated.total() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(seconds / (double) estimated.total());
  }
}

package dev.tufa.operators.learning;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Turns a model's margin into the chance of a YES, by a logistic curve (Platt, 1999). It learns
 * only from margins that were worked out before their answers were known, since a model is far too
 * sure of the examples that it was fitted on.
 */
public final class Calibration {
  /** Where the curve stays until answers say otherwise, and how firmly. */
  private static final double USUAL_SLOPE = 8;

  private static final double SLOPE_FIRMNESS = 0.2;
  private static final double OFFSET_FIRMNESS = 1;
  private static final double LEAST_SLOPE = 0.3;
  private static final int STEPS = 12;

  /** A fitted curve. */
  public record Curve(double slope, double offset) implements Serializable {
    public double chance(double margin) {
      return 1 / (1 + StrictMath.exp(-(slope * margin + offset)));
    }

    public void write(DataOutput out) throws IOException {
      out.writeDouble(slope);
      out.writeDouble(offset);
    }

    public static Curve read(DataInput in) throws IOException {
      return new Curve(in.readDouble(), in.readDouble());
    }
  }

  private record Trial(double margin, boolean yes) {}

  private final List<Trial> trials = new ArrayList<>();
  private final List<Integer> mistakes = new ArrayList<>();
  private double slope = USUAL_SLOPE;
  private double offset;

  public void add(double margin, boolean yes) {
    if ((margin > 0) != yes) {
      mistakes.add(trials.size());
    }
    trials.add(new Trial(margin, yes));
  }

  public double chance(double margin) {
    return curve().chance(margin);
  }

  public Curve curve() {
    return new Curve(slope, offset);
  }

  /**
   * Fits the later trials, whose models were most like the present one. A model changes by its
   * mistakes, so those count the time: the trials used hold the newer half of them.
   */
  public void fit() {
    int start = mistakes.isEmpty() ? 0 : mistakes.get(mistakes.size() / 2);
    List<Trial> recent = trials.subList(start, trials.size());
    slope = 0;
    offset = 0;
    for (int step = 0; step < STEPS; step++) {
      newtonStep(recent);
    }
    slope = Math.max(slope, LEAST_SLOPE);
  }

  private void newtonStep(List<Trial> recent) {
    double bySlope = SLOPE_FIRMNESS * (slope - USUAL_SLOPE);
    double byOffset = OFFSET_FIRMNESS * offset;
    double slopeCurvature = SLOPE_FIRMNESS;
    double offsetCurvature = OFFSET_FIRMNESS;
    double mixed = 0;
    for (Trial trial : recent) {
      double chance = chance(trial.margin());
      double error = chance - (trial.yes() ? 1 : 0);
      double variance = chance * (1 - chance);
      bySlope += error * trial.margin();
      byOffset += error;
      slopeCurvature += variance * trial.margin() * trial.margin();
      offsetCurvature += variance;
      mixed += variance * trial.margin();
    }
    double determinant = slopeCurvature * offsetCurvature - mixed * mixed;
    slope -= (offsetCurvature * bySlope - mixed * byOffset) / determinant;
    offset -= (slopeCurvature * byOffset - mixed * bySlope) / determinant;
  }
}

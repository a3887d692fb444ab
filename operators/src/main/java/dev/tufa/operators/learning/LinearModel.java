package dev.tufa.operators.learning;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A linear classifier with the squared hinge loss, to which examples are added as they come.
 *
 * <p>Its weights are a sum of the examples, each times a multiplier. Fitting improves one
 * multiplier at a time, in closed form, and starts from the last fit; so a few passes absorb a new
 * batch. Hsieh and others, "A dual coordinate descent method for large-scale linear SVM", 2008.
 */
public final class LinearModel {
  /** How much simple weights count against errors: 1 / 2C in the paper. */
  private static final double SMOOTHING = 0.5;

  private static final double TOLERANCE = 0.03;
  private static final int MOST_PASSES = 30;

  private static final class Example {
    final int text;
    final int sign;
    double multiplier;

    Example(int text, boolean yes) {
      this.text = text;
      this.sign = yes ? 1 : -1;
    }
  }

  private final Features features;
  private final float[] weights;
  private final List<Example> examples = new ArrayList<>();
  private final Random random = new Random(0);

  public LinearModel(Features features) {
    this.features = features;
    this.weights = new float[features.dimensions()];
  }

  public int size() {
    return examples.size();
  }

  public void add(int text, boolean yes) {
    examples.add(new Example(text, yes));
  }

  /** Positive for a likely YES, and near 1 or −1 or beyond where the model is sure. */
  public double margin(int text) {
    return features.dot(text, weights);
  }

  /** The model as it is now. Its features must be {@link Features#portable}. */
  public Scorer scorer() {
    return features.scorer(weights);
  }

  public void fit() {
    double steepest = Double.POSITIVE_INFINITY;
    for (int pass = 0; pass < MOST_PASSES && steepest > TOLERANCE; pass++) {
      Collections.shuffle(examples, random);
      steepest = 0;
      for (Example example : examples) {
        steepest = Math.max(steepest, improve(example));
      }
    }
  }

  /** Returns the slope that the step went down. */
  private double improve(Example example) {
    double slope = example.sign * margin(example.text) - 1 + SMOOTHING * example.multiplier;
    double step =
        Math.max(-example.multiplier, -slope / (features.squaredLength(example.text) + SMOOTHING));
    if (step == 0) {
      return 0;
    }
    example.multiplier += step;
    features.addTo(weights, example.text, (float) (step * example.sign));
    return Math.abs(slope);
  }
}

package dev.tufa.operators.classify;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A linear model for each class against the rest, with the squared hinge loss.
 *
 * <p>It is fitted as {@link LinearModel} is, but one feature's weights for all the classes lie side
 * by side. A text is then read once however many classes there are, the sums run on vector
 * instructions, and a word that no example holds takes no memory.
 */
final class LabelModel {
  /** How much simple weights count against errors. */
  private static final double SMOOTHING = 1;

  private static final int PASSES = 3;

  private static final class Example {
    final int text;
    final int label;
    final float[] multipliers;

    Example(int text, int label, int classes) {
      this.text = text;
      this.label = label;
      this.multipliers = new float[classes];
    }
  }

  private final Features features;
  private final int classes;
  private final LabelWeights weights;
  private final List<Example> examples = new ArrayList<>();
  private final Random random = new Random(0);

  LabelModel(Features features, int classes) {
    this.features = features;
    this.classes = classes;
    this.weights = new LabelWeights(features.dimensions(), classes);
  }

  int size() {
    return examples.size();
  }

  void add(int text, int label) {
    examples.add(new Example(text, label, classes));
  }

  LabelWeights weights() {
    return weights;
  }

  float[] margins(int text) {
    return weights.margins(visitor -> features.forEach(text, visitor));
  }

  /** Starts from the last fit, so a few passes absorb a new batch. */
  void fit(Cancellation cancellation) {
    for (int pass = 0; pass < PASSES; pass++) {
      cancellation.check();
      Collections.shuffle(examples, random);
      examples.forEach(this::improve);
    }
  }

  private void improve(Example example) {
    float[] margins = margins(example.text);
    float[] steps = new float[classes];
    double curvature = features.squaredLength(example.text) + SMOOTHING;
    for (int label = 0; label < classes; label++) {
      int sign = label == example.label ? 1 : -1;
      float multiplier = example.multipliers[label];
      double slope = sign * margins[label] - 1 + SMOOTHING * multiplier;
      float step = (float) Math.max(-multiplier, -slope / curvature);
      example.multipliers[label] += step;
      steps[label] = sign * step;
    }
    features.forEach(
        example.text, (position, value) -> Vectors.add(steps, value, weights.row(position)));
  }
}

package dev.tufa.operators.classify;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.learning.Features;
import dev.tufa.operators.learning.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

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
  private final float[] @Nullable [] weights;
  private final List<Example> examples = new ArrayList<>();
  private final Random random = new Random(0);

  LabelModel(Features features, int classes) {
    this.features = features;
    this.classes = classes;
    this.weights = new float[features.dimensions()][];
  }

  int size() {
    return examples.size();
  }

  void add(int text, int label) {
    examples.add(new Example(text, label, classes));
  }

  /** For each class, near 1 where the text is surely of it, and near −1 where it surely is not. */
  float[] margins(int text) {
    float[] margins = new float[classes];
    // Most texts are not of a given class, so that is where a class with no examples stays.
    Arrays.fill(margins, -1);
    features.forEach(
        text,
        (position, value) -> {
          float[] row = weights[position];
          if (row != null) {
            Vectors.add(row, value, margins);
          }
        });
    return margins;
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
    features.forEach(example.text, (position, value) -> Vectors.add(steps, value, row(position)));
  }

  private float[] row(int position) {
    float[] row = weights[position];
    if (row == null) {
      row = new float[classes];
      weights[position] = row;
    }
    return row;
  }
}

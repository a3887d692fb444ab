package dev.tufa.operators.learning;

import java.util.function.IntToDoubleFunction;

/** The few positions at which a long vector is not zero, and its values there. */
public final class SparseVector {
  private final int[] positions;
  private final float[] values;

  /** The values are given by position, and then scaled to the length. */
  public SparseVector(int[] positions, IntToDoubleFunction value, double length) {
    this.positions = positions;
    this.values = new float[positions.length];
    for (int i = 0; i < positions.length; i++) {
      values[i] = (float) value.applyAsDouble(positions[i]);
    }
    Vectors.resize(values, length);
  }

  /** The product with the part of the weights that starts at the offset. */
  public float dot(float[] weights, int offset) {
    float sum = 0;
    for (int i = 0; i < positions.length; i++) {
      sum += values[i] * weights[offset + positions[i]];
    }
    return sum;
  }

  public void addTo(float[] weights, int offset, float factor) {
    for (int i = 0; i < positions.length; i++) {
      weights[offset + positions[i]] += factor * values[i];
    }
  }

  void forEach(int offset, Features.Visitor visitor) {
    for (int i = 0; i < positions.length; i++) {
      visitor.visit(offset + positions[i], values[i]);
    }
  }
}

package dev.tufa.operators.learning;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** Arithmetic on embeddings, in a fixed order so that every run gives the same bits. */
public final class Vectors {
  private Vectors() {}

  public static void write(DataOutput out, float[] vector) throws IOException {
    out.writeInt(vector.length);
    for (float value : vector) {
      out.writeFloat(value);
    }
  }

  public static float[] read(DataInput in) throws IOException {
    float[] vector = new float[in.readInt()];
    for (int i = 0; i < vector.length; i++) {
      vector[i] = in.readFloat();
    }
    return vector;
  }

  /** Adds a multiple of a vector to the start of the sum. */
  public static void add(float[] vector, float factor, float[] sum) {
    for (int i = 0; i < vector.length; i++) {
      sum[i] += factor * vector[i];
    }
  }

  /** The product of a vector and the start of another. */
  public static float dot(float[] vector, float[] other) {
    // Four sums, because an addition has to wait for the one before it to the same sum.
    float first = 0;
    float second = 0;
    float third = 0;
    float fourth = 0;
    int i = 0;
    for (; i + 3 < vector.length; i += 4) {
      first += vector[i] * other[i];
      second += vector[i + 1] * other[i + 1];
      third += vector[i + 2] * other[i + 2];
      fourth += vector[i + 3] * other[i + 3];
    }
    for (; i < vector.length; i++) {
      first += vector[i] * other[i];
    }
    return first + second + third + fourth;
  }

  /** Scales a vector in place to a length, unless it has none. */
  public static void resize(float[] vector, double length) {
    double squared = dot(vector, vector);
    float factor = squared == 0 ? 1 : (float) (length / Math.sqrt(squared));
    for (int i = 0; i < vector.length; i++) {
      vector[i] *= factor;
    }
  }
}

package dev.tufa.operators.learning;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The centres of small clusters of texts, found by a few rounds of spherical k-means on samples.
 *
 * <p>A text's closeness to its nearest landmarks lets one answer teach its whole neighbourhood, and
 * lets a linear model accept several unrelated topics. It is how the unasked texts help.
 */
public final class Landmarks implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int MOST = 200;
  private static final int TEXTS_FOR_EACH = 12;
  private static final int ROUNDS = 3;
  private static final int NEAREST = 8;

  /** A landmark's weight falls by a factor of e for each 1 / SHARPNESS less of cosine. */
  private static final double SHARPNESS = 8;

  private static final int SQUARINGS = 8;

  private final Centres centres;

  public Landmarks(float[][] embeddings) {
    Random random = new Random(0);
    Supplier<float[]> anyText = () -> embeddings[random.nextInt(embeddings.length)];
    int count = Math.min(MOST, 1 + embeddings.length / TEXTS_FOR_EACH);
    var found = new Centres(Stream.generate(anyText).limit(count).toArray(float[][]::new));
    for (int round = 0; round < ROUNDS; round++) {
      float[][] sample =
          Stream.generate(anyText).limit((long) count * TEXTS_FOR_EACH).toArray(float[][]::new);
      found = found.movedTo(sample, found.nearest(sample));
    }
    this.centres = found;
  }

  private Landmarks(Centres centres) {
    this.centres = centres;
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(size());
    for (int landmark = 0; landmark < size(); landmark++) {
      Vectors.write(out, centres.get(landmark));
    }
  }

  static Landmarks read(DataInput in) throws IOException {
    float[][] centres = new float[in.readInt()][];
    for (int landmark = 0; landmark < centres.length; landmark++) {
      centres[landmark] = Vectors.read(in);
    }
    return new Landmarks(new Centres(centres));
  }

  /** Of an embedding. */
  int dimensions() {
    return centres.get(0).length;
  }

  public int size() {
    return centres.size();
  }

  public SparseVector vector(float[] embedding, double length) {
    float[] cosines = centres.cosines(embedding);
    return new SparseVector(
        Centres.highest(cosines, NEAREST), landmark -> weight(cosines[landmark]), length);
  }

  /**
   * Near enough to an exponential, and far quicker than the one that gives the same bits
   * everywhere.
   */
  private static double weight(double cosine) {
    double weight = 1 + SHARPNESS * cosine / (1 << SQUARINGS);
    for (int i = 0; i < SQUARINGS; i++) {
      weight *= weight;
    }
    return weight;
  }

  /** At most so many landmarks, the nearest first. */
  int[] nearestTo(float[] embedding, int count) {
    return Centres.highest(centres.cosines(embedding), count);
  }
}

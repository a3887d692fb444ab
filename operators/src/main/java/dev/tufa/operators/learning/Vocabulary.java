package dev.tufa.operators.learning;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The terms that recur in some texts, with which it turns any text into its TF-IDF vector. */
public final class Vocabulary implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A rarer term can say little about any other text. */
  private static final int LEAST_TEXTS = 3;

  private static final int DROPPED = -1;

  /** By term, its position among those that are kept. */
  private final int[] positions = new int[Terms.HASHES];

  private final float[] rarities;

  public Vocabulary(List<String> texts) {
    int[] counts = new int[Terms.HASHES];
    for (String text : texts) {
      for (int term : Terms.of(text)) {
        counts[term]++;
      }
    }
    int[] kept =
        IntStream.range(0, counts.length).filter(term -> counts[term] >= LEAST_TEXTS).toArray();
    Arrays.fill(positions, DROPPED);
    this.rarities = new float[kept.length];
    for (int position = 0; position < kept.length; position++) {
      positions[kept[position]] = position;
      rarities[position] =
          (float) (1 + StrictMath.log((double) texts.size() / counts[kept[position]]));
    }
  }

  private Vocabulary(float[] rarities) {
    this.rarities = rarities;
    Arrays.fill(positions, DROPPED);
  }

  /** Terms are written as their hashes, so a change to those needs a new version of the format. */
  void write(DataOutput out) throws IOException {
    Vectors.write(out, rarities);
    for (int term = 0; term < positions.length; term++) {
      if (positions[term] != DROPPED) {
        out.writeInt(term);
      }
    }
  }

  static Vocabulary read(DataInput in) throws IOException {
    var vocabulary = new Vocabulary(Vectors.read(in));
    for (int position = 0; position < vocabulary.size(); position++) {
      vocabulary.positions[in.readInt()] = position;
    }
    return vocabulary;
  }

  public int size() {
    return rarities.length;
  }

  public SparseVector vector(String text, double length) {
    int[] terms = Terms.of(text);
    int count = 0;
    for (int term : terms) {
      if (positions[term] != DROPPED) {
        terms[count++] = positions[term];
      }
    }
    return new SparseVector(Arrays.copyOf(terms, count), position -> rarities[position], length);
  }
}

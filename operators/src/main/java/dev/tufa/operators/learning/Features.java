package dev.tufa.operators.learning;

import dev.tufa.operators.StatementContext;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;

/**
 * For each text one vector: its smoothed embedding, its terms, its nearest landmarks, its
 * neighbours and a constant. A text's vector can be read only while it is held or visited.
 */
public final class Features {
  private static final float CONSTANT = 0.5f;

  private final Blend blend;
  private final FeatureRows rows;
  private final int size;
  private final int termsAt;
  private final int landmarksAt;
  private final int neighboursAt;
  private final int constantAt;
  private final IntToDoubleFunction hint;

  public Features(StatementContext context, List<String> texts, Blend blend) {
    this(new FeatureRows(context, texts, blend), texts.size(), blend, text -> 0);
  }

  private Features(FeatureRows rows, int size, Blend blend, IntToDoubleFunction hint) {
    this.blend = blend;
    this.rows = rows;
    this.size = size;
    this.termsAt = rows.dimensions();
    this.landmarksAt = termsAt + rows.featurizer().terms();
    this.neighboursAt = landmarksAt + rows.featurizer().landmarks();
    this.constantAt = neighboursAt + (rows.isLarge() ? 0 : size);
    this.hint = hint;
  }

  /** These and one more, which must not change for a text once a model has it as an example. */
  Features with(IntToDoubleFunction hint) {
    return new Features(rows, size, blend, hint);
  }

  /** Whether visiting every text takes long, as most vectors must be made again. */
  public boolean isLarge() {
    return rows.isLarge();
  }

  /** Keeps these texts' vectors from now on. */
  public void hold(int... texts) {
    rows.hold(texts);
  }

  /** Runs an action for each of these distinct texts, on all cores. */
  public void visit(int[] texts, IntConsumer action) {
    rows.visit(texts, action);
  }

  /** At least the squared length of the text's vector. */
  public double squaredLength(int text) {
    double value = hint.applyAsDouble(text);
    return 1
        + blend.terms() * blend.terms()
        + blend.landmarks() * blend.landmarks()
        + (isLarge() ? 0 : blend.neighbours() * blend.neighbours())
        + CONSTANT * CONSTANT
        + value * value;
  }

  /** Whether two texts are known to say nearly the same. */
  public boolean nearCopies(int text, int other) {
    return !isLarge()
        && Vectors.dot(rows.get(text).embedding, rows.get(other).embedding) > blend.nearCopy();
  }

  public int dimensions() {
    return constantAt + 2;
  }

  public double dot(int text, float[] weights) {
    Featurizer.Row row = rows.get(text);
    return Vectors.dot(row.embedding, weights)
        + row.terms.dot(weights, termsAt)
        + row.landmarks.dot(weights, landmarksAt)
        + row.neighbours.dot(weights, neighboursAt)
        + CONSTANT * weights[constantAt]
        + hint.applyAsDouble(text) * weights[constantAt + 1];
  }

  public void addTo(float[] weights, int text, float factor) {
    Featurizer.Row row = rows.get(text);
    Vectors.add(row.embedding, factor, weights);
    row.terms.addTo(weights, termsAt, factor);
    row.landmarks.addTo(weights, landmarksAt, factor);
    row.neighbours.addTo(weights, neighboursAt, factor);
    weights[constantAt] += factor * CONSTANT;
    weights[constantAt + 1] += factor * (float) hint.applyAsDouble(text);
  }

  /** Hears of the places at which a text's vector may not be zero. */
  public interface Visitor {
    void visit(int position, float value);
  }

  public void forEach(int text, Visitor visitor) {
    Featurizer.Row row = rows.get(text);
    for (int position = 0; position < row.embedding.length; position++) {
      visitor.visit(position, row.embedding[position]);
    }
    row.terms.forEach(termsAt, visitor);
    row.landmarks.forEach(landmarksAt, visitor);
    row.neighbours.forEach(neighboursAt, visitor);
    visitor.visit(constantAt, CONSTANT);
  }
}

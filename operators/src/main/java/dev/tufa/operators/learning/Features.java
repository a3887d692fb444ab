package dev.tufa.operators.learning;

import dev.tufa.core.Cancellation;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * For each text one vector: its smoothed embedding, its terms, its nearest landmarks, its
 * neighbours and a constant.
 */
public final class Features {
  private static final float CONSTANT = 0.5f;

  private final Blend blend;
  private final float[][] embeddings;
  private final SparseVector[] terms;
  private final SparseVector[] landmarks;
  private final SparseVector[] neighbours;
  private final int termsAt;
  private final int landmarksAt;
  private final int neighboursAt;
  private final int constantAt;
  private final IntToDoubleFunction hint;

  /** The texts' own embeddings have length 1, and are neither kept nor changed. */
  public Features(List<String> texts, float[][] own, Blend blend, Cancellation cancellation) {
    this.blend = blend;
    Neighbours near = new Neighbours(own, blend.nearest(), cancellation);
    this.embeddings = new float[texts.size()][];
    Arrays.setAll(embeddings, text -> near.smoothed(text, blend.pull()));
    Vocabulary vocabulary = new Vocabulary(texts);
    Landmarks centres = new Landmarks(embeddings);
    this.terms = new SparseVector[texts.size()];
    this.landmarks = new SparseVector[texts.size()];
    this.neighbours = new SparseVector[texts.size()];
    Arrays.setAll(terms, text -> vocabulary.vector(text, blend.terms()));
    Arrays.setAll(landmarks, text -> centres.vector(embeddings[text], blend.landmarks()));
    Arrays.setAll(neighbours, text -> near.vector(text, blend.neighbours()));
    this.termsAt = embeddings[0].length;
    this.landmarksAt = termsAt + vocabulary.size();
    this.neighboursAt = landmarksAt + centres.size();
    this.constantAt = neighboursAt + texts.size();
    this.hint = text -> 0;
  }

  private Features(Features plain, IntToDoubleFunction hint) {
    this.blend = plain.blend;
    this.embeddings = plain.embeddings;
    this.terms = plain.terms;
    this.landmarks = plain.landmarks;
    this.neighbours = plain.neighbours;
    this.termsAt = plain.termsAt;
    this.landmarksAt = plain.landmarksAt;
    this.neighboursAt = plain.neighboursAt;
    this.constantAt = plain.constantAt;
    this.hint = hint;
  }

  /** These and one more, which must not change for a text once a model has it as an example. */
  Features with(IntToDoubleFunction hint) {
    return new Features(this, hint);
  }

  /** At least the squared length of the text's vector. */
  public double squaredLength(int text) {
    double value = hint.applyAsDouble(text);
    return 1
        + blend.terms() * blend.terms()
        + blend.landmarks() * blend.landmarks()
        + blend.neighbours() * blend.neighbours()
        + CONSTANT * CONSTANT
        + value * value;
  }

  /** Whether two texts say nearly the same. */
  public boolean nearCopies(int text, int other) {
    return Vectors.dot(embeddings[text], embeddings[other]) > blend.nearCopy();
  }

  public int dimensions() {
    return constantAt + 2;
  }

  public double dot(int text, float[] weights) {
    return Vectors.dot(embeddings[text], weights)
        + terms[text].dot(weights, termsAt)
        + landmarks[text].dot(weights, landmarksAt)
        + neighbours[text].dot(weights, neighboursAt)
        + CONSTANT * weights[constantAt]
        + hint.applyAsDouble(text) * weights[constantAt + 1];
  }

  public void addTo(float[] weights, int text, float factor) {
    Vectors.add(embeddings[text], factor, weights);
    terms[text].addTo(weights, termsAt, factor);
    landmarks[text].addTo(weights, landmarksAt, factor);
    neighbours[text].addTo(weights, neighboursAt, factor);
    weights[constantAt] += factor * CONSTANT;
    weights[constantAt + 1] += factor * (float) hint.applyAsDouble(text);
  }

  /** Hears of the places at which a text's vector may not be zero. */
  public interface Visitor {
    void visit(int position, float value);
  }

  public void forEach(int text, Visitor visitor) {
    float[] embedding = embeddings[text];
    for (int position = 0; position < embedding.length; position++) {
      visitor.visit(position, embedding[position]);
    }
    terms[text].forEach(termsAt, visitor);
    landmarks[text].forEach(landmarksAt, visitor);
    neighbours[text].forEach(neighboursAt, visitor);
    visitor.visit(constantAt, CONSTANT);
  }
}

package dev.tufa.operators.learning;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** For each text one vector: its embedding, its terms, its nearest landmarks and a constant. */
public final class Features {
  // The lengths of the parts say how much each counts; the embedding's is 1.
  private static final double TERMS = 0.8;
  private static final double LANDMARKS = 0.7;
  private static final float CONSTANT = 0.5f;

  /** No text's vector has a greater squared length. */
  public static final double SQUARED_LENGTH =
      1 + TERMS * TERMS + LANDMARKS * LANDMARKS + CONSTANT * CONSTANT;

  private static final double NEAR_COPY = 0.95;

  private final float[][] embeddings;
  private final SparseVector[] terms;
  private final SparseVector[] landmarks;
  private final int termsAt;
  private final int landmarksAt;
  private final int constantAt;
  private final IntToDoubleFunction hint;

  /** Takes the embeddings, which have length 1, without copying or changing them. */
  public Features(List<String> texts, float[][] embeddings) {
    Vocabulary vocabulary = new Vocabulary(texts);
    Landmarks centres = new Landmarks(embeddings);
    this.embeddings = embeddings;
    this.terms = new SparseVector[texts.size()];
    this.landmarks = new SparseVector[texts.size()];
    Arrays.setAll(terms, text -> vocabulary.vector(text, TERMS));
    Arrays.setAll(landmarks, text -> centres.vector(embeddings[text], LANDMARKS));
    this.termsAt = embeddings[0].length;
    this.landmarksAt = termsAt + vocabulary.size();
    this.constantAt = landmarksAt + centres.size();
    this.hint = text -> 0;
  }

  private Features(Features plain, IntToDoubleFunction hint) {
    this.embeddings = plain.embeddings;
    this.terms = plain.terms;
    this.landmarks = plain.landmarks;
    this.termsAt = plain.termsAt;
    this.landmarksAt = plain.landmarksAt;
    this.constantAt = plain.constantAt;
    this.hint = hint;
  }

  /** These and one more, which must not change for a text once a model has it as an example. */
  Features with(IntToDoubleFunction hint) {
    return new Features(this, hint);
  }

  /** At least the squared length of the text's vector. */
  double squaredLength(int text) {
    double value = hint.applyAsDouble(text);
    return SQUARED_LENGTH + value * value;
  }

  /** Whether two texts say nearly the same. */
  public boolean nearCopies(int text, int other) {
    return Vectors.dot(embeddings[text], embeddings[other]) > NEAR_COPY;
  }

  public int dimensions() {
    return constantAt + 2;
  }

  public double dot(int text, float[] weights) {
    return Vectors.dot(embeddings[text], weights)
        + terms[text].dot(weights, termsAt)
        + landmarks[text].dot(weights, landmarksAt)
        + CONSTANT * weights[constantAt]
        + hint.applyAsDouble(text) * weights[constantAt + 1];
  }

  public void addTo(float[] weights, int text, float factor) {
    Vectors.add(embeddings[text], factor, weights);
    terms[text].addTo(weights, termsAt, factor);
    landmarks[text].addTo(weights, landmarksAt, factor);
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
    visitor.visit(constantAt, CONSTANT);
  }
}

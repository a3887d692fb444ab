package dev.tufa.operators.learning;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** What some texts have in common, with which it makes the {@link Features} of any text. */
public final class Featurizer implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final SparseVector NO_NEIGHBOURS = new SparseVector(new int[0], position -> 0, 0);

  private final Blend blend;
  private final Vocabulary vocabulary;
  private final Landmarks landmarks;

  Featurizer(List<String> texts, float[][] embeddings, Blend blend) {
    this(blend, new Vocabulary(texts), new Landmarks(embeddings));
  }

  private Featurizer(Blend blend, Vocabulary vocabulary, Landmarks landmarks) {
    this.blend = blend;
    this.vocabulary = vocabulary;
    this.landmarks = landmarks;
  }

  /** For texts that may have any of so many others as neighbours. */
  Layout layout(int neighbours) {
    int landmarksAt = landmarks.dimensions() + vocabulary.size();
    int neighboursAt = landmarksAt + landmarks.size();
    return new Layout(landmarks.dimensions(), landmarksAt, neighboursAt, neighboursAt + neighbours);
  }

  /** As {@link Features#forEach}, for any text. */
  public void forEach(String text, float[] embedding, Features.Visitor visitor) {
    layout(0).forEach(row(text, embedding), visitor);
  }

  public void write(DataOutput out) throws IOException {
    vocabulary.write(out);
    landmarks.write(out);
  }

  public static Featurizer read(DataInput in, Blend blend) throws IOException {
    return new Featurizer(blend, Vocabulary.read(in), Landmarks.read(in));
  }

  Row row(String text, float[] embedding) {
    return row(text, embedding, NO_NEIGHBOURS);
  }

  Row row(String text, float[] embedding, SparseVector neighbours) {
    return new Row(
        embedding,
        vocabulary.vector(text, blend.terms()),
        landmarks.vector(embedding, blend.landmarks()),
        neighbours);
  }

  /** One text's features, each part numbered from 0. */
  static final class Row {
    final float[] embedding;
    final SparseVector terms;
    final SparseVector landmarks;
    final SparseVector neighbours;

    private Row(
        float[] embedding, SparseVector terms, SparseVector landmarks, SparseVector neighbours) {
      this.embedding = embedding;
      this.terms = terms;
      this.landmarks = landmarks;
      this.neighbours = neighbours;
    }
  }
}

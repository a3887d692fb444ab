package dev.tufa.operators.learning;

import java.util.List;

/** What some texts have in common, with which it makes the {@link Features} of any text. */
final class Featurizer {
  private static final SparseVector NO_NEIGHBOURS = new SparseVector(new int[0], position -> 0, 0);

  private final Blend blend;
  private final Vocabulary vocabulary;
  private final Landmarks landmarks;

  Featurizer(List<String> texts, float[][] embeddings, Blend blend) {
    this.blend = blend;
    this.vocabulary = new Vocabulary(texts);
    this.landmarks = new Landmarks(embeddings);
  }

  int terms() {
    return vocabulary.size();
  }

  int landmarks() {
    return landmarks.size();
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

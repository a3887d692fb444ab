package dev.tufa.operators.learning;

/** Where each part of a text's {@link Features} starts in its vector. The embedding comes first. */
record Layout(int termsAt, int landmarksAt, int neighboursAt, int constantAt) {
  static final float CONSTANT = 0.5f;

  float dot(Featurizer.Row row, float[] weights) {
    return Vectors.dot(row.embedding, weights)
        + row.terms.dot(weights, termsAt)
        + row.landmarks.dot(weights, landmarksAt)
        + row.neighbours.dot(weights, neighboursAt)
        + CONSTANT * weights[constantAt];
  }

  void addTo(float[] weights, Featurizer.Row row, float factor) {
    Vectors.add(row.embedding, factor, weights);
    row.terms.addTo(weights, termsAt, factor);
    row.landmarks.addTo(weights, landmarksAt, factor);
    row.neighbours.addTo(weights, neighboursAt, factor);
    weights[constantAt] += factor * CONSTANT;
  }

  void forEach(Featurizer.Row row, Features.Visitor visitor) {
    for (int position = 0; position < row.embedding.length; position++) {
      visitor.visit(position, row.embedding[position]);
    }
    row.terms.forEach(termsAt, visitor);
    row.landmarks.forEach(landmarksAt, visitor);
    row.neighbours.forEach(neighboursAt, visitor);
    visitor.visit(constantAt, CONSTANT);
  }
}

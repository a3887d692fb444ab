package dev.tufa.operators.learning;

import dev.tufa.core.model.Embedder;
import dev.tufa.operators.passage.WholeTexts;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** A fitted {@link LinearModel} with its featurizer, which gives a margin for any text. */
public final class Scorer implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Featurizer featurizer;
  private final float[] weights;

  Scorer(Featurizer featurizer, float[] weights) {
    this.featurizer = featurizer;
    this.weights = weights;
  }

  /** The embedder must give the vectors that the model was fitted on. */
  public double[] margins(List<String> texts, Embedder embedder) {
    float[][] embeddings = WholeTexts.skim(embedder, texts);
    Layout layout = featurizer.layout(0);
    return IntStream.range(0, texts.size())
        .mapToDouble(i -> layout.dot(featurizer.row(texts.get(i), embeddings[i]), weights))
        .toArray();
  }

  public void write(DataOutput out) throws IOException {
    featurizer.write(out);
    Vectors.write(out, weights);
  }

  public static Scorer read(DataInput in, Blend blend) throws IOException {
    return new Scorer(Featurizer.read(in, blend), Vectors.read(in));
  }
}

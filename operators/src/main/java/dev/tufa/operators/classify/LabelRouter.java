package dev.tufa.operators.classify;

import dev.tufa.core.model.Embedder;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.learning.Blend;
import dev.tufa.operators.learning.Calibration;
import dev.tufa.operators.learning.Featurizer;
import dev.tufa.operators.passage.WholeTexts;
import dev.tufa.operators.routing.Guess;
import dev.tufa.operators.routing.Router;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Guesses the class of each row's one text. */
record LabelRouter(Featurizer featurizer, LabelWeights weights, Calibration.Curve curve)
    implements Router {
  @Override
  public List<Guess> route(DistinctRows rows, Embedder embedder) {
    List<String> texts = rows.texts(0);
    float[][] embeddings = WholeTexts.skim(embedder, texts);
    return IntStream.range(0, rows.size())
        .map(row -> rows.code(0, row))
        .mapToObj(
            text ->
                weights.margins(
                    visitor -> featurizer.forEach(texts.get(text), embeddings[text], visitor)))
        .map(Lead::of)
        .map(lead -> new Guess(lead.first(), lead.second(), (float) curve.chance(lead.margin())))
        .toList();
  }

  @Override
  public void write(DataOutput out) throws IOException {
    featurizer.write(out);
    weights.write(out);
    curve.write(out);
  }

  static LabelRouter read(DataInput in) throws IOException {
    return new LabelRouter(
        Featurizer.read(in, Blend.LABELS), LabelWeights.read(in), Calibration.Curve.read(in));
  }
}

package dev.tufa.operators.passage;

import dev.tufa.core.model.Passages;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.learning.Vectors;
import java.util.List;

/** Embeds texts of any length, where the embedder itself reads only their openings. */
public final class WholeTexts {
  /** What the embedder reads of one text. */
  private static final int TOKENS = 256;

  private WholeTexts() {}

  /** A vector of length 1 for each text: the mean of its passages', weighted by their lengths. */
  public static float[][] embed(StatementContext context, List<String> texts) {
    if (texts.isEmpty()) {
      return new float[0][];
    }
    List<List<String>> split =
        texts.stream()
            .map(text -> Passages.of(text, passage -> Tokens.of(passage) <= TOKENS))
            .toList();
    List<String> all = split.stream().flatMap(List::stream).toList();
    float[][] vectors = context.embedder().embed(all, context.progress(), context.cancellation());
    float[][] means = new float[texts.size()][];
    int next = 0;
    for (int text = 0; text < means.length; text++) {
      if (split.get(text).size() == 1) {
        means[text] = vectors[next++];
        continue;
      }
      means[text] = new float[vectors[next].length];
      for (String passage : split.get(text)) {
        Vectors.add(vectors[next++], passage.length(), means[text]);
      }
      Vectors.resize(means[text], 1);
    }
    return means;
  }
}

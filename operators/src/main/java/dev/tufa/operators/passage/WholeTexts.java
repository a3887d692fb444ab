package dev.tufa.operators.passage;

import dev.tufa.core.Cancellation;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Passages;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.learning.Vectors;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Embeds texts of any length, where the embedder itself reads only their openings. */
public final class WholeTexts {
  /** What the embedder reads of one text. */
  private static final int TOKENS = 256;

  private static final int PAGE = 4_000;
  private static final int SKIMMED = 16;

  private WholeTexts() {}

  /** A vector of length 1 for each text: the mean of its passages', weighted by their lengths. */
  public static float[][] embed(StatementContext context, List<String> texts) {
    return embed(embedding(context), texts, WholeTexts::passages);
  }

  /** The same in a worker's task. */
  public static float[][] embed(Embedder embedder, List<String> texts) {
    return embed(embedding(embedder), texts, WholeTexts::passages);
  }

  /**
   * The same from a few passages spread over each document, which is enough for a guess that an
   * audit will check. A text of a page or less is known by its opening.
   */
  public static float[][] skim(StatementContext context, List<String> texts) {
    return embed(embedding(context), texts, WholeTexts::skimmed);
  }

  /** The same in a worker's task. */
  public static float[][] skim(Embedder embedder, List<String> texts) {
    return embed(embedding(embedder), texts, WholeTexts::skimmed);
  }

  private static Function<List<String>, float[][]> embedding(StatementContext context) {
    return texts -> context.embedder().embed(texts, context.progress(), context.cancellation());
  }

  private static Function<List<String>, float[][]> embedding(Embedder embedder) {
    return texts -> embedder.embed(texts, Progress.SILENT, new Cancellation());
  }

  private static List<String> skimmed(String text) {
    return text.length() <= PAGE ? List.of(text) : spread(passages(text));
  }

  private static List<String> passages(String text) {
    return Passages.of(text, passage -> Tokens.of(passage) <= TOKENS);
  }

  private static List<String> spread(List<String> all) {
    return all.size() <= SKIMMED
        ? all
        : IntStream.range(0, SKIMMED)
            .mapToObj(i -> all.get(i * (all.size() - 1) / (SKIMMED - 1)))
            .toList();
  }

  private static float[][] embed(
      Function<List<String>, float[][]> embedding,
      List<String> texts,
      Function<String, List<String>> parts) {
    if (texts.isEmpty()) {
      return new float[0][];
    }
    Tickets.refuse("SIMILARITY", texts);
    List<List<String>> split = texts.stream().map(parts).toList();
    List<String> all = split.stream().flatMap(List::stream).toList();
    float[][] vectors = embedding.apply(all);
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

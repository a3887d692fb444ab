package dev.tufa.operators.learning;

import dev.tufa.core.model.Embedder;
import dev.tufa.cost.Embeddings;
import dev.tufa.cost.Tariff;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.stage.Paces;
import java.util.List;
import java.util.stream.IntStream;

/** Picks the embedder that a guesser learns with. */
public final class EmbedderChoice {
  private static final int SAMPLE = 100;

  private EmbedderChoice() {}

  /** The context, with its rough embedder where that pays. */
  public static StatementContext forGuessing(StatementContext context, List<String> texts) {
    return isRough(context, texts, 1) ? context.with(context.embedder().rough()) : context;
  }

  /** For an input that is so many times these texts. */
  public static boolean isRough(StatementContext context, List<String> texts, double scale) {
    Embedder embedder = context.embedder();
    if (texts.isEmpty() || embedder.rough().equals(embedder)) {
      return false;
    }
    int stride = 1 + texts.size() / SAMPLE;
    List<String> sample =
        IntStream.iterate(0, i -> i < texts.size(), i -> i + stride).mapToObj(texts::get).toList();
    double count = scale * texts.size();
    double tokens = count * sample.stream().mapToInt(Tokens::of).average().orElseThrow();
    var tariff =
        new Tariff(context.llm().profile(), context.meter().price(), Paces.waiting(context));
    return Embeddings.roughPays(tariff, count, tokens) && !embedder.has(sample);
  }
}

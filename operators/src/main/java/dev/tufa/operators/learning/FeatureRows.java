package dev.tufa.operators.learning;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.meter.Progress;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.passage.WholeTexts;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The features of some texts. Those of a small input are all made at once and held. A large one's
 * are made in passing, and only a model's examples are held, so that memory does not grow with it.
 */
final class FeatureRows {
  private static final int TEXTS_PER_STEP = 4_096;

  /** What a large input's texts have in common is learnt from so many. */
  private static final int SAMPLE = 10_000;

  private final StatementContext context;
  private final List<String> texts;
  private final Featurizer featurizer;
  private final boolean large;
  private Featurizer.@Nullable Row[] rows;

  FeatureRows(StatementContext context, List<String> texts, Blend blend, boolean large) {
    this.large = large;
    this.context = context;
    this.texts = texts;
    this.rows = new Featurizer.Row[texts.size()];
    if (large) {
      int count = Math.min(SAMPLE, texts.size());
      int stride = texts.size() / count;
      List<String> sample = texts(IntStream.range(0, count).map(i -> i * stride).toArray());
      this.featurizer = new Featurizer(sample, WholeTexts.skim(context, sample), blend);
    } else {
      var near =
          new Neighbours(WholeTexts.skim(context, texts), blend.nearest(), context.cancellation());
      float[][] smoothed = new float[texts.size()][];
      Arrays.parallelSetAll(smoothed, text -> near.smoothed(text, blend.pull()));

      this.featurizer = new Featurizer(texts, smoothed, blend);
      Arrays.parallelSetAll(
          rows,
          text ->
              featurizer.row(
                  texts.get(text), smoothed[text], near.vector(text, blend.neighbours())));
    }
  }

  /** Then texts have no neighbours, whose search would take most of the time. */
  boolean isLarge() {
    return large;
  }

  Featurizer featurizer() {
    return featurizer;
  }

  Layout layout() {
    return featurizer.layout(large ? 0 : texts.size());
  }

  Featurizer.Row get(int text) {
    return requireNonNull(rows[text]);
  }

  void hold(int[] chosen) {
    var unused = make(chosen, context);
  }

  void visit(int[] chosen, IntConsumer action) {
    // A download shows its progress, but the steps count as one task.
    StatementContext quiet =
        context.with(
            (Progress)
                step -> {
                  if (step.unit() == Progress.Unit.BYTES) {
                    context.progress().update(step);
                  }
                });
    for (int start = 0; start < chosen.length; start += TEXTS_PER_STEP) {
      context.cancellation().check();
      int end = Math.min(chosen.length, start + TEXTS_PER_STEP);
      int[] made = make(Arrays.copyOfRange(chosen, start, end), quiet);
      Arrays.stream(chosen, start, end).parallel().forEach(action);
      for (int text : made) {
        rows[text] = null;
      }
      if (made.length > 0) {
        context
            .progress()
            .update(new Progress.Step("Guessing", end, chosen.length, Progress.Unit.TEXTS));
      }
    }
  }

  /** Makes the rows that are missing, and says which those were. */
  private int[] make(int[] chosen, StatementContext reporting) {
    if (rows.length < texts.size()) {
      rows = Arrays.copyOf(rows, texts.size());
    }
    int[] missing = Arrays.stream(chosen).filter(text -> rows[text] == null).toArray();
    List<String> some = texts(missing);
    float[][] embeddings = WholeTexts.skim(reporting, some);
    IntStream.range(0, missing.length)
        .parallel()
        .forEach(i -> rows[missing[i]] = featurizer.row(some.get(i), embeddings[i]));
    return missing;
  }

  private List<String> texts(int[] chosen) {
    return Arrays.stream(chosen).mapToObj(texts::get).toList();
  }
}

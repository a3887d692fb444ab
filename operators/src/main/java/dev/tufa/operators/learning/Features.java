package dev.tufa.operators.learning;

import static com.google.common.base.Preconditions.checkState;

import dev.tufa.operators.StatementContext;
import dev.tufa.operators.cascade.Rounds;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;

/**
 * For each text one vector: its smoothed embedding, its terms, its nearest landmarks, its
 * neighbours and a constant. A text's vector can be read only while it is held or visited.
 */
public final class Features {
  private final Blend blend;
  private final FeatureRows rows;
  private final Layout layout;
  private final int hintAt;
  private final IntToDoubleFunction hint;

  public Features(StatementContext context, List<String> texts, Blend blend) {
    this(new FeatureRows(context, texts, blend, Rounds.isLarge(texts.size())), blend, text -> 0);
  }

  private Features(FeatureRows rows, Blend blend, IntToDoubleFunction hint) {
    this.blend = blend;
    this.rows = rows;
    this.layout = rows.layout();
    this.hintAt = layout.constantAt() + 1;
    this.hint = hint;
  }

  /**
   * Features as of a large input, which the {@link #featurizer} can make for other texts too. The
   * list may grow.
   */
  public static Features portable(StatementContext context, List<String> texts, Blend blend) {
    return new Features(new FeatureRows(context, texts, blend, true), blend, text -> 0);
  }

  public Featurizer featurizer() {
    checkState(isLarge(), "These features rest on the texts' neighbours");
    return rows.featurizer();
  }

  /** A linear model of these features as it is now. They must be {@link #portable}. */
  public Scorer scorer(float[] weights) {
    return new Scorer(featurizer(), weights.clone());
  }

  /** These and one more, which must not change for a text once a model has it as an example. */
  Features with(IntToDoubleFunction hint) {
    return new Features(rows, blend, hint);
  }

  /** Whether visiting every text takes long, as most vectors must be made again. */
  public boolean isLarge() {
    return rows.isLarge();
  }

  /** Keeps these texts' vectors from now on. */
  public void hold(int... texts) {
    rows.hold(texts);
  }

  /** Runs an action for each of these distinct texts, on all cores. */
  public void visit(int[] texts, IntConsumer action) {
    rows.visit(texts, action);
  }

  /** At least the squared length of the text's vector. */
  public double squaredLength(int text) {
    double value = hint.applyAsDouble(text);
    return 1
        + blend.terms() * blend.terms()
        + blend.landmarks() * blend.landmarks()
        + (isLarge() ? 0 : blend.neighbours() * blend.neighbours())
        + Layout.CONSTANT * Layout.CONSTANT
        + value * value;
  }

  /** Whether two texts are known to say nearly the same. */
  public boolean nearCopies(int text, int other) {
    return !isLarge()
        && Vectors.dot(rows.get(text).embedding, rows.get(other).embedding) > blend.nearCopy();
  }

  public int dimensions() {
    return hintAt + 1;
  }

  public double dot(int text, float[] weights) {
    return layout.dot(rows.get(text), weights) + hint.applyAsDouble(text) * weights[hintAt];
  }

  public void addTo(float[] weights, int text, float factor) {
    layout.addTo(weights, rows.get(text), factor);
    weights[hintAt] += factor * (float) hint.applyAsDouble(text);
  }

  /** Hears of the places at which a text's vector may not be zero. */
  public interface Visitor {
    void visit(int position, float value);
  }

  public void forEach(int text, Visitor visitor) {
    layout.forEach(rows.get(text), visitor);
  }
}

package dev.tufa.operators;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.operators.stage.Paces;
import dev.tufa.operators.stage.TimedEmbedder;
import java.util.Optional;

/**
 * What the operators of one statement work with.
 *
 * @param small the model of the middle tier, unless there is none to consider
 */
public record StatementContext(
    Settings settings,
    Llm llm,
    Optional<Llm> small,
    Embedder embedder,
    AnswerStore store,
    Meter meter,
    Progress progress,
    Cancellation cancellation) {
  /** What all of the statement's random choices follow from. */
  public long seed() {
    return settings.get(Settings.SEED).orElseGet(store::seed);
  }

  /** The settings for an input. No embedding shows what is in an image, so each is asked about. */
  public Settings settingsFor(Input input) {
    return input.holdsImages() ? settings.with(Settings.MODE.name(), "exact") : settings;
  }

  public StatementContext with(Settings other) {
    return new StatementContext(other, llm, small, embedder, store, meter, progress, cancellation);
  }

  public StatementContext with(Embedder other) {
    return new StatementContext(settings, llm, small, other, store, meter, progress, cancellation);
  }

  public StatementContext with(Progress other) {
    return new StatementContext(settings, llm, small, embedder, store, meter, other, cancellation);
  }

  public StatementContext withoutSmall() {
    return new StatementContext(
        settings, llm, Optional.empty(), embedder, store, meter, progress, cancellation);
  }

  public StatementContext uncounted() {
    return new StatementContext(
        settings, llm, small, embedder, store, meter.spendingOnly(), progress, cancellation);
  }

  /** The same, with the embedder's speed measured. */
  StatementContext timed() {
    return with(new TimedEmbedder(embedder, new Paces(store), System::nanoTime));
  }

  /** For work that is paid for, but whose counts, promises and warnings are not the user's. */
  public StatementContext unheard() {
    return new StatementContext(
        settings, llm, small, embedder, store, meter.unheard(), progress, cancellation);
  }
}

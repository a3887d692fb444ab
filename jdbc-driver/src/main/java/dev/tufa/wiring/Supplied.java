package dev.tufa.wiring;

import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
import dev.tufa.core.settings.Settings;
import dev.tufa.duckdb.DuckDbEngine;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What an application brings in place of what the settings name.
 *
 * @param tables each adds some to an engine, which is then not shared
 */
public record Supplied(
    Optional<Llm> llm,
    Optional<Embedder> embedder,
    List<Consumer<DuckDbEngine>> tables,
    Optional<Overlay> overlay) {
  public static final Supplied NOTHING =
      new Supplied(Optional.empty(), Optional.empty(), List.of());

  public Supplied(
      Optional<Llm> llm, Optional<Embedder> embedder, List<Consumer<DuckDbEngine>> tables) {
    this(llm, embedder, tables, Optional.empty());
  }

  /** The settings, showing what takes their place. */
  Settings shownIn(Settings settings) {
    Settings shown =
        llm.map(own -> settings.showing(Settings.LLM, own.profile().name())).orElse(settings);
    return overlay.map(own -> shown.showing(Settings.ENGINE, own.name())).orElse(shown);
  }
}

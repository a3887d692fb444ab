package dev.tufa.wiring;

import dev.tufa.core.model.Embedder;
import dev.tufa.core.model.Llm;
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
    Optional<Llm> llm, Optional<Embedder> embedder, List<Consumer<DuckDbEngine>> tables) {
  public static final Supplied NOTHING =
      new Supplied(Optional.empty(), Optional.empty(), List.of());
}

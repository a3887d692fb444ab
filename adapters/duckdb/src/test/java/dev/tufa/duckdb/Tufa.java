package dev.tufa.duckdb;

import static java.util.stream.Collectors.joining;

import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Embedder;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.planner.Session;
import dev.tufa.planner.engine.Engine;
import dev.tufa.planner.engine.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A session on some files, with a {@link WordLlm} and a store of its own. */
final class Tufa implements AutoCloseable {
  static final Path SHOP = Path.of("src/test/resources/dev/tufa/duckdb/shop");

  final WordLlm llm = new WordLlm();
  final Session session;
  private final Engine engine;
  private final AnswerStore store = AnswerStore.open(Optional.empty());

  Tufa(Path... sources) {
    this(Arrays.stream(sources).map(path -> new Source(null, path.toString())).toList());
  }

  Tufa(List<Source> sources) {
    engine = DuckDbEngine.open(sources);
    // Vectors that say nothing, so the cascade learns from words alone.
    Embedder embedder =
        (texts, progress, cancellation) ->
            texts.stream().map(text -> new float[] {1}).toArray(float[][]::new);
    session =
        new Session(
            engine,
            Settings.DEFAULTS.with("seed", "1"),
            llm,
            Optional.empty(),
            embedder,
            () -> store);
  }

  Rows query(String sql, Object... parameters) {
    return session.newRun(Progress.SILENT).execute(sql, Arrays.asList(parameters), 0).orElseThrow();
  }

  void set(String assignment) {
    session.newRun(Progress.SILENT).execute("SET " + assignment, List.of(), 0);
  }

  /** The rows, each as its values between bars. */
  List<String> rows(String sql, Object... parameters) {
    return lines(query(sql, parameters));
  }

  static List<String> lines(Rows rows) {
    try (rows) {
      List<String> lines = new ArrayList<>();
      while (rows.next()) {
        lines.add(
            IntStream.range(0, rows.columns().size())
                .mapToObj(i -> String.valueOf(rows.get(i)))
                .collect(joining("|")));
      }
      return lines;
    }
  }

  @Override
  public void close() {
    engine.close();
    store.close();
  }
}

package dev.tufa.benchmarks.speed;

import static java.util.Objects.requireNonNull;

import dev.tufa.benchmarks.StandIn;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Asking about every text, against the time that the LLM alone must take. */
record ExactRace(IntFunction<Texts> source) implements Race {
  private static final Duration LATENCY = Duration.ofMillis(200);

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException {
    Texts texts = source.apply(track.scaled(10_000));
    Path folder = track.tables().of(Map.of("t", texts.all()));
    Map<String, String> settings =
        track.settings(
            Map.of(
                "mode", "exact", "concurrency", "" + Settings.DEFAULTS.get(Settings.CONCURRENCY)));
    try (var llm = new StandIn(texts.oracle(), LATENCY);
        Contestant tufa = track.start(track.url(folder, llm, track.emptyFolder(), settings))) {
      tufa.run("SELECT COUNT(*) FROM t");
      int concurrency = Integer.parseInt(requireNonNull(settings.get("concurrency")).strip());
      // Other words, so that the store has no answers.
      var reworded = new Texts(texts.instruction() + " in some way", texts.verdicts());
      return List.of(
          ask(tufa, llm, texts, concurrency, "first"),
          ask(tufa, llm, reworded, concurrency, "second"));
    }
  }

  private static Figure ask(Contestant tufa, StandIn llm, Texts texts, int concurrency, String turn)
      throws IOException {
    long before = llm.requests();
    Lap lap = tufa.run(texts.filter("id"));
    long requests = llm.requests() - before;
    Marks marks = texts.mark(lap.rows());
    return Figure.ofSeconds(
            "mode=exact on %s texts, a process's %s, against requests × 200 ms / %s"
                .formatted(Figures.count(texts.all().size()), turn, concurrency),
            lap.seconds(),
            requests * LATENCY.toMillis() / 1e3 / concurrency,
            Aim.atMost(1.15))
        .provided(marks.reach(1), marks.words())
        .noting(Figures.count(requests) + " requests");
  }
}

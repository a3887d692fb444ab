package dev.tufa.benchmarks.speed;

import dev.tufa.benchmarks.StandIn;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** The cascade with its default settings and a slow LLM, against asking about every text. */
record CascadeRace(IntFunction<Texts> source) implements Race {
  @Override
  public List<Figure> run(Track track) throws IOException, SQLException {
    Texts texts = source.apply(track.scaled(10_000));
    Path folder = track.tables().of(Map.of("t", texts.all()));
    String sql = texts.filter("id");
    try (var llm = new StandIn(texts.oracle(), Duration.ofSeconds(1))) {
      Lap cascade = track.once(track.url(folder, llm, track.coldCache(), Map.of()), sql);
      long judgments = llm.judgments();
      long requests = llm.requests();
      Lap exact =
          track.once(
              track.url(folder, llm, track.coldCache(), Map.of()),
              sql.replaceFirst("SELECT", "SELECT /*+ mode(exact) */"));
      Marks marks = texts.mark(cascade.rows());
      return List.of(
          Figure.ofSeconds(
                  "The cascade on %s texts with a 1 s LLM, against mode=exact"
                      .formatted(Figures.count(texts.all().size())),
                  cascade.seconds(),
                  exact.seconds(),
                  Aim.atMost(1))
              .noting(marks.words())
              .noting(
                  "%s judgments in %s requests, against %s requests"
                      .formatted(
                          Figures.count(judgments),
                          Figures.count(requests),
                          Figures.count(llm.requests() - requests))));
    }
  }
}

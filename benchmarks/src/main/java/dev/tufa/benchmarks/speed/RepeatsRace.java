package dev.tufa.benchmarks.speed;

import dev.tufa.benchmarks.StandIn;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** A filter over many rows with few distinct texts, against those texts alone and a plain scan. */
record RepeatsRace(IntFunction<Texts> source) implements Race {
  @Override
  public List<Figure> run(Track track) throws IOException, SQLException {
    Texts texts = source.apply(track.scaled(10_000));
    int rows = track.scaled(10_000_000);
    Path few = track.tables().of(Map.of("t", texts.all()));
    Path many = track.tables().repeating(texts.all(), rows);
    double scan = scan(track, many.resolve("t.parquet"));
    Path cacheOfFew = track.coldCache();
    Path cacheOfMany = track.coldCache();
    String sql = texts.filter("COUNT(*)");
    List<Figure> figures = new ArrayList<>();
    try (var llm = new StandIn(texts.oracle(), Duration.ZERO)) {
      for (String state : List.of("cold", "warm")) {
        Lap alone = track.once(track.url(few, llm, cacheOfFew, Map.of()), sql);
        long before = llm.judgments();
        Lap repeated = track.once(track.url(many, llm, cacheOfMany, Map.of()), sql);
        figures.add(
            Figure.ofSeconds(
                    "%s rows with %s texts, %s cache, against those texts plus a scan"
                        .formatted(Figures.count(rows), Figures.count(texts.all().size()), state),
                    repeated.seconds(),
                    alone.seconds() + scan,
                    Aim.atMost(3))
                .noting(String.format(Locale.ROOT, "the scan took %.2f s", scan))
                .noting(Figures.count(llm.judgments() - before) + " judgments")
                .noting(repeated.memory()));
      }
    }
    return figures;
  }

  private static double scan(Track track, Path file) throws IOException {
    try (Contestant duckDb = track.start("jdbc:duckdb:")) {
      // Tufa's time on the texts alone already has DuckDB's start in it.
      duckDb.run("SELECT 1");
      return duckDb.run("SELECT SUM(strlen(text)) FROM " + Tables.literal(file)).seconds();
    }
  }
}

package dev.tufa.benchmarks.speed;

import dev.tufa.benchmarks.StandIn;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.core.meter.Figures;
import dev.tufa.spark.standalone.Standalone;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** A filter at several sizes on a standalone Spark, whose worker is a process of its own. */
record SparkRace(IntFunction<Texts> source, List<Integer> sizes) implements Race {
  private static final double FLAT = 1.25;
  private static final int TEXTS_PER_GIGABYTE = 1_000_000;

  /**
   * One engine at one size.
   *
   * @param start the seconds that connecting and counting the rows took before the filter
   */
  private record Run(int size, double start, Lap lap, long judgments, Marks marks) {
    Figure describe(Figure figure, String engine) {
      return figure.provided(
          marks.reach(MillionRace.TARGET),
          String.format(
              Locale.ROOT,
              "%s: %.1f s more to start, %.2f GB live, %.2f GB resident, %s judgments, %s",
              engine,
              start,
              lap.liveGigabytes(),
              lap.gigabytes(),
              Figures.count(judgments),
              marks.words()));
    }
  }

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException, InterruptedException {
    Path home = Path.of(track.environment().getOrDefault("SPARK_HOME", ""));
    int cores = Runtime.getRuntime().availableProcessors();
    List<Figure> figures = new ArrayList<>();
    List<Run> runs = new ArrayList<>();
    try (var cluster = new Standalone(home, track.emptyFolder(), 1, cores)) {
      for (int size : sizes) {
        Texts texts = source.apply(track.scaled(size));
        Run spark =
            filter(
                track,
                texts,
                cluster.master(),
                "-Xmx1g",
                "-Dspark.executor.memory=" + cores + "g",
                "-Dspark.tufa.scratch=" + track.emptyFolder());
        Run duckDb =
            filter(
                track, texts, "duckdb", "-Xmx%dg".formatted(1 + spark.size() / TEXTS_PER_GIGABYTE));
        Figure both =
            Figure.ofSeconds(
                "Filter of " + Figures.count(spark.size()) + " texts on Spark, against DuckDB",
                spark.lap().seconds(),
                duckDb.lap().seconds(),
                Aim.atMost(3));
        figures.add(duckDb.describe(spark.describe(both, "Spark"), "DuckDB"));
        runs.add(spark);
      }
    }
    runs.stream().skip(1).forEach(run -> figures.addAll(growth(runs.get(0), run)));
    return figures;
  }

  private static Run filter(Track track, Texts texts, String engine, String... flags)
      throws IOException, SQLException {
    Map<String, String> settings = new HashMap<>(MillionRace.SETTINGS);
    settings.put("engine", engine);
    List<String> all = new ArrayList<>(List.of(flags));
    all.add("-D" + LiveHeap.PROPERTY + "=true");
    Path table = track.tables().of(Map.of("t", texts.all()));
    try (var llm = new StandIn(texts.oracle(), Duration.ZERO);
        Contestant tufa =
            track.start(
                track.url(table, llm, track.coldCache(), settings), all.toArray(String[]::new))) {
      double start = tufa.run("SELECT COUNT(*) FROM t").seconds();
      Lap lap = tufa.run(texts.filter("id"));
      return new Run(texts.all().size(), start, lap, llm.judgments(), texts.mark(lap.rows()));
    }
  }

  private static List<Figure> growth(Run few, Run many) {
    String sizes =
        " at %s, against %s".formatted(Figures.count(many.size()), Figures.count(few.size()));
    Aim linear = Aim.atMost((double) many.size() / few.size());
    Lap small = few.lap();
    Lap large = many.lap();
    return List.of(
        Figure.ofSeconds("Spark's time" + sizes, large.seconds(), small.seconds(), linear)
            .noting(
                String.format(
                    Locale.ROOT,
                    "%.2f times the judgments",
                    (double) many.judgments() / few.judgments())),
        memory("The driver's peak live heap" + sizes, large.liveGigabytes(), small.liveGigabytes()),
        memory("The driver's peak memory" + sizes, large.gigabytes(), small.gigabytes()));
  }

  private static Figure memory(String work, double measured, double against) {
    return new Figure(work, measured, against, "GB", Aim.atMost(FLAT), true, "");
  }
}

package dev.tufa.benchmarks.speed;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableMap;
import dev.tufa.benchmarks.StandIn;
import dev.tufa.benchmarks.speed.Figure.Aim;
import dev.tufa.core.meter.Figures;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A filter over 130,000 and a million distinct texts in a small heap, and then the same again. */
record MillionRace(IntFunction<Texts> source) implements Race {
  private static final String HEAP = "-Xmx1g";
  static final double TARGET = 0.9;
  private static final double MOST_GIGABYTES = 3;
  static final ImmutableMap<String, String> SETTINGS =
      ImmutableMap.of(
          "time_price", "1", "recall", "" + TARGET, "precision", "" + TARGET, "budget", "none");

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException {
    Texts few = source.apply(track.scaled(130_000));
    List<Figure> figures = new ArrayList<>();
    Lap smaller;
    try (var llm = new StandIn(few.oracle(), Duration.ZERO)) {
      smaller = track.once(url(track, few, llm), few.filter("id"), HEAP);
      figures.add(memory(few, smaller, llm.judgments()));
    }
    Texts many = source.apply(track.scaled(1_000_000));
    double transformer =
        Transformer.seconds(
            track.downloads(),
            many.all(),
            Math.min(many.all().size(), Math.max(100, track.scaled(4_000))));
    try (var llm = new StandIn(many.oracle(), Duration.ZERO)) {
      String url = url(track, many, llm);
      String sql = many.filter("id");
      Lap first;
      try (Contestant tufa = track.start(url, HEAP)) {
        first = tufa.run(sql);
        figures.add(memory(many, first, llm.judgments()));
        figures.add(
            Figure.ofSeconds(
                name(many) + ", against the transformer alone",
                first.seconds(),
                transformer,
                Aim.timesFaster(15)));
        figures.add(
            Figure.ofSeconds(
                name(many) + ", against " + Figures.count(few.all().size()),
                first.seconds(),
                smaller.seconds(),
                Aim.atMost(9)));
        long before = llm.requests();
        figures.add(again("the same process", tufa.run(sql), first, llm.requests() - before));
      }
      long before = llm.requests();
      figures.add(
          again("a new process", track.once(url, sql, HEAP), first, llm.requests() - before));
    }
    return figures;
  }

  private static String url(Track track, Texts texts, StandIn llm)
      throws IOException, SQLException {
    return track.url(track.tables().of(Map.of("t", texts.all())), llm, track.coldCache(), SETTINGS);
  }

  private static String name(Texts texts) {
    return "Filter of " + Figures.count(texts.all().size()) + " texts";
  }

  private static Figure memory(Texts texts, Lap lap, long judgments) {
    Marks marks = texts.mark(lap.rows());
    return new Figure(
            name(texts) + ", peak memory",
            lap.gigabytes(),
            MOST_GIGABYTES,
            "GB",
            Aim.atMost(1),
            true,
            "")
        .provided(marks.reach(TARGET), marks.words())
        .noting(Figures.count(judgments) + " judgments");
  }

  private static Figure again(String where, Lap lap, Lap first, long requests) {
    boolean same = HashMultiset.create(lap.rows()).equals(HashMultiset.create(first.rows()));
    return Figure.ofSeconds(
            "The same statement again, in " + where,
            lap.seconds(),
            first.seconds(),
            Aim.timesFaster(10))
        .provided(requests == 0, Figures.count(requests) + " requests")
        .provided(same, same ? "the same rows" : "other rows")
        .noting(lap.memory());
  }
}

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

/** A join of 100,000 by 100,000 product names in a small heap, against one with a tenth of each. */
record JoinRace() implements Race {
  private static final String SQL =
      "SELECT a.id, b.id FROM a JOIN b ON a.text MATCHES b.text USING 'are the same product'";

  private record Outcome(String size, double seconds, String notes) {}

  @Override
  public List<Figure> run(Track track) throws IOException, SQLException {
    Outcome smaller = join(track, track.scaled(10_000));
    Outcome larger = join(track, track.scaled(100_000));
    return List.of(
        Figure.ofSeconds(
                "Join of " + larger.size() + ", against " + smaller.size(),
                larger.seconds(),
                smaller.seconds(),
                Aim.atMost(15))
            .noting(larger.notes())
            .noting("the smaller: " + smaller.notes()));
  }

  private static Outcome join(Track track, int count) throws IOException, SQLException {
    Products products = Products.make(count);
    Path folder = track.tables().of(Map.of("a", products.left(), "b", products.right()));
    try (var llm = new StandIn(products.oracle(), Duration.ZERO)) {
      String url =
          track.url(folder, llm, track.coldCache(), Map.of("mode", "fast", "budget", "none"));
      Lap lap = track.once(url, SQL, "-Xmx2g");
      return new Outcome(
          Figures.count(count) + " by " + Figures.count(count),
          lap.seconds(),
          "%s, %s judgments, %s"
              .formatted(
                  products.mark(lap.rows()).words(), Figures.count(llm.judgments()), lap.memory()));
    }
  }
}

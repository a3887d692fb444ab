package dev.tufa.benchmarks.speed;

import com.google.common.math.Quantiles;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Times Tufa and a yardstick in pairs, in which they take turns to go first. */
final class Duel {
  interface Work {
    void run() throws IOException, SQLException, InterruptedException;
  }

  private final List<Work> sides;
  private final List<List<Double>> seconds = List.of(new ArrayList<>(), new ArrayList<>());
  private int rounds;

  Duel(Work ours, Work theirs) {
    sides = List.of(ours, theirs);
  }

  void round() throws IOException, SQLException, InterruptedException {
    for (int turn = 0; turn < 2; turn++) {
      int side = (rounds + turn) % 2;
      long start = System.nanoTime();
      sides.get(side).run();
      seconds.get(side).add((System.nanoTime() - start) / 1e9);
    }
    rounds++;
  }

  /** Tufa's median time. */
  double ours() {
    return Quantiles.median().compute(seconds.get(0));
  }

  double theirs() {
    return Quantiles.median().compute(seconds.get(1));
  }
}

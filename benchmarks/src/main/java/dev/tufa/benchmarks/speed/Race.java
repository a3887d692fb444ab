package dev.tufa.benchmarks.speed;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Times some work against a yardstick taken in the same run. */
interface Race {
  List<Figure> run(Track track) throws IOException, SQLException, InterruptedException;
}

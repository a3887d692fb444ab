package dev.tufa.operators.join;

import dev.tufa.core.Cancellation;
import dev.tufa.operators.audit.Lottery;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.lucene.util.hnsw.NeighborQueue;

/**
 * Finds texts of like meaning by their sketches. Those are clustered into cells by k-means, and a
 * search reads the nearest cells. A join searches only once or twice for each text that it indexes,
 * which would not repay the building of a graph. Any number of threads may search it.
 */
final class VectorIndex implements Serializable {
  private static final long serialVersionUID = 1L;

  /** A search reads so many sketches, whatever the index's size. */
  static final int MOST_READ = 8_000;

  /** But at least so many for each text of its beam. */
  private static final int READ_PER_BEAM = 10;

  private static final int ROUNDS = 4;

  private final Sketches centres;

  // Both by cell.
  private final int[][] positions;
  private final Sketches[] cells;

  /** Its searches are to read at least so many sketches. */
  VectorIndex(Sketches own, int leastRead, Cancellation cancellation) {
    int count = own.size() <= leastRead ? 1 : (int) Math.sqrt(own.size());
    Sketches moving =
        own.only(IntStream.range(0, count).map(cell -> own.size() / count * cell).toArray());
    for (int round = 0; count > 1 && round < ROUNDS; round++) {
      moving = own.centres(assign(own, moving, cancellation));
    }
    centres = moving;
    positions = assign(own, centres, cancellation);
    cells = Arrays.stream(positions).map(own::only).toArray(Sketches[]::new);
  }

  /** The positions of about the nearest texts, as many as the beam holds. */
  int[] nearest(Sketches sketches, int text, int beam, int mostRead) {
    var kept = new NeighborQueue(beam, false);
    int unread = Math.max(mostRead, READ_PER_BEAM * beam);
    int[] all = IntStream.range(0, cells.length).toArray();
    for (int cell : Lottery.ascending(all, each -> sketches.distance(text, centres, each))) {
      int length = Math.min(unread, positions[cell].length);
      read(sketches, text, cell, length, kept, beam);
      unread -= length;
    }
    return kept.nodes();
  }

  private void read(
      Sketches sketches, int text, int cell, int length, NeighborQueue kept, int beam) {
    Sketches members = cells[cell];
    int farthest = farthest(kept, beam);
    for (int at = 0; at < length; at++) {
      int distance = sketches.distance(text, members, at);
      if (distance < farthest) {
        kept.insertWithOverflow(positions[cell][at], -distance);
        farthest = farthest(kept, beam);
      }
    }
  }

  private static int farthest(NeighborQueue kept, int beam) {
    return kept.size() < beam ? Integer.MAX_VALUE : (int) -kept.topScore();
  }

  /** For each centre, the positions of the sketches that are nearest to it. */
  private static int[][] assign(Sketches own, Sketches centres, Cancellation cancellation) {
    int[] nearest = new int[own.size()];
    Cores.forEach(
        nearest.length,
        position -> {
          cancellation.check();
          int least = Integer.MAX_VALUE;
          for (int cell = 0; cell < centres.size(); cell++) {
            int distance = own.distance(position, centres, cell);
            if (distance < least) {
              least = distance;
              nearest[position] = cell;
            }
          }
        });
    return Side.collect(centres.size(), nearest, position -> position);
  }
}

package dev.tufa.operators.join;

import dev.tufa.operators.audit.Lottery;
import java.io.Serializable;
import java.util.Arrays;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.apache.lucene.util.hnsw.NeighborQueue;

/**
 * Finds texts of like spelling, from the lists of texts that have each n-gram. Any number of
 * threads may search it.
 */
final class GramIndex implements Serializable {
  private static final long serialVersionUID = 1L;

  /**
   * A search reads the rarest n-grams' lists up to about this length in all, whatever the index's
   * size. A longer list tells too little apart to be read.
   */
  static final int MOST_READ = 10_000;

  /** The n-grams that some text has, in order. */
  private final int[] held;

  /** The list of n-gram {@code held[i]} lies from {@code starts[i]} to {@code starts[i + 1]}. */
  private final int[] starts;

  private final int[] holders;

  /** By position, what turns a shared weight into a multiple of the cosine. */
  private final float[] scales;

  private final ConcurrentLinkedQueue<Tally> idle = new ConcurrentLinkedQueue<>();

  GramIndex(Grams grams, int[] texts) {
    int[] all = new int[Arrays.stream(texts).map(text -> grams.of(text).length).sum()];
    scales = new float[texts.length];
    for (int position = 0, filled = 0; position < texts.length; position++) {
      int[] own = grams.of(texts[position]);
      System.arraycopy(own, 0, all, filled, own.length);
      filled += own.length;
      scales[position] = (float) (1 / Math.sqrt(grams.total(texts[position])));
    }
    Arrays.sort(all);
    starts =
        IntStream.rangeClosed(0, all.length)
            .filter(at -> at == 0 || at == all.length || all[at] != all[at - 1])
            .toArray();
    held = Arrays.stream(starts, 0, starts.length - 1).map(start -> all[start]).toArray();
    holders = all;
    int[] next = starts.clone();
    for (int position = 0; position < texts.length; position++) {
      for (int gram : grams.of(texts[position])) {
        holders[next[Arrays.binarySearch(held, gram)]++] = position;
      }
    }
  }

  /** The positions of about the nearest texts, from at most {@link #MOST_READ} entries. */
  IntStream nearest(Grams grams, int text, int count, int mostRead) {
    Tally spare = idle.poll();
    Tally tally = spare == null ? new Tally() : spare;
    int read = 0;
    for (int gram : Lottery.ascending(grams.of(text), each -> 1 / grams.weight(each))) {
      int list = read < mostRead ? Arrays.binarySearch(held, gram) : -1;
      if (list >= 0 && starts[list + 1] - starts[list] <= mostRead) {
        read += starts[list + 1] - starts[list];
        tally.add(starts[list], starts[list + 1], grams.weight(gram));
      }
    }
    int[] best = tally.takeBest(count);
    idle.add(tally);
    return Arrays.stream(best);
  }

  /** The weight that each text shares with the one sought. It is empty between searches. */
  private final class Tally implements Serializable {
    private static final long serialVersionUID = 1L;

    private final float[] shared = new float[scales.length];
    private final int[] met = new int[Math.min(scales.length, 2 * MOST_READ) + 1];
    private int size;

    void add(int from, int to, float weight) {
      int end = size;
      for (int at = from; at < to; at++) {
        int position = holders[at];
        // Written either way, since a branch here could not be predicted.
        met[end] = position;
        end += (Float.floatToRawIntBits(shared[position]) - 1) >>> (Integer.SIZE - 1);
        shared[position] += weight;
      }
      size = end;
    }

    int[] takeBest(int count) {
      var kept = new NeighborQueue(count, false);
      float least = 0;
      for (int i = 0; i < size; i++) {
        float score = shared[met[i]] * scales[met[i]];
        shared[met[i]] = 0;
        if (score >= least) {
          kept.insertWithOverflow(met[i], score);
          least = kept.size() < count ? 0 : kept.topScore();
        }
      }
      size = 0;
      return kept.nodes();
    }
  }
}

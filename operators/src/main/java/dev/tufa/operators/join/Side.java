package dev.tufa.operators.join;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The rows of one side of a join, numbered from 0. A row is a text in a block, and all the rows of
 * a block may match the same rows of the other side.
 */
public final class Side {
  private final List<String> texts;
  private final int[] codes;
  private final long[] weights;
  private final int[] blocks;
  private final int[][] members;
  private final int[][] partners;

  /**
   * Takes over the arrays, of which the first three have an entry for each row.
   *
   * @param partners for each block, the other side's rows that its own may match, in order
   */
  Side(List<String> texts, int[] codes, long[] weights, int[] blocks, int[][] partners) {
    this.texts = texts;
    this.codes = codes;
    this.weights = weights;
    this.blocks = blocks;
    this.members = collect(partners.length, blocks, row -> row);
    this.partners = partners;
  }

  /** For each key, the values at the positions that have it. */
  static int[][] collect(int keys, int[] keyAt, IntUnaryOperator valueAt) {
    int[] counts = new int[keys];
    Arrays.stream(keyAt).forEach(key -> counts[key]++);
    int[][] values = Arrays.stream(counts).mapToObj(int[]::new).toArray(int[][]::new);
    for (int i = keyAt.length - 1; i >= 0; i--) {
      values[keyAt[i]][--counts[keyAt[i]]] = valueAt.applyAsInt(i);
    }
    return values;
  }

  public int size() {
    return codes.length;
  }

  public int[] rows() {
    return IntStream.range(0, size()).toArray();
  }

  public List<String> texts() {
    return texts;
  }

  /** The position of the row's text among the side's texts. */
  public int code(int row) {
    return codes[row];
  }

  public String text(int row) {
    return texts.get(codes[row]);
  }

  public long weight(int row) {
    return weights[row];
  }

  public int block(int row) {
    return blocks[row];
  }

  int blockSize(int row) {
    return members[blocks[row]].length;
  }

  /** The other side's rows that this one may match. The array is shared. */
  public int[] partners(int row) {
    return partners[blocks[row]];
  }

  boolean mayMatch(int row, int other) {
    return Arrays.binarySearch(partners(row), other) >= 0;
  }

  Fingerprint fingerprint() {
    Hasher hasher = Hashing.sha256().newHasher().putInt(size());
    for (int row = 0; row < size(); row++) {
      hasher.putInt(codes[row]).putLong(weights[row]).putInt(blocks[row]);
    }
    for (int[] rows : partners) {
      hasher.putInt(rows.length);
      Arrays.stream(rows).forEach(hasher::putInt);
    }
    return Fingerprint.of(texts).then(Fingerprint.fromBytes(hasher.hash().asBytes()));
  }
}

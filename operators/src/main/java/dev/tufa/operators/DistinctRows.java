package dev.tufa.operators;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operator's input: the distinct combinations of its text columns, in an order that depends on
 * their content alone. A column holds each text once, so a row is a few numbers.
 */
public final class DistinctRows implements Input {
  /** The code of a NULL. */
  public static final int NULL = -1;

  private final List<List<String>> texts;
  private final int[][] codes;
  private final long[] weights;
  private final Supplier<Fingerprint> fingerprint = Suppliers.memoize(this::hash);

  /**
   * Takes over the arrays without copying them.
   *
   * @param texts each column's distinct texts, none of them blank
   * @param codes for each column and row, a position in the column's texts or {@link #NULL}
   * @param weights how many rows of the table each row stands for
   */
  public DistinctRows(List<List<String>> texts, int[][] codes, long[] weights) {
    this.texts = texts;
    this.codes = codes;
    this.weights = weights;
  }

  @Override
  public int size() {
    return weights.length;
  }

  public int columns() {
    return codes.length;
  }

  public long weight(int row) {
    return weights[row];
  }

  /** How many rows of the table those that pass the test stand for. */
  public long weight(IntPredicate test) {
    return IntStream.range(0, size()).filter(test).mapToLong(this::weight).sum();
  }

  /** These rows in this order, with just the texts that they use. */
  public DistinctRows only(int[] rows) {
    List<List<String>> kept = new ArrayList<>();
    int[][] renumbered = new int[columns()][];
    for (int column = 0; column < columns(); column++) {
      int[] old = codes[column];
      int[] used =
          Arrays.stream(rows)
              .map(row -> old[row])
              .filter(code -> code != NULL)
              .sorted()
              .distinct()
              .toArray();
      kept.add(Arrays.stream(used).mapToObj(texts.get(column)::get).toList());
      renumbered[column] =
          Arrays.stream(rows)
              .map(row -> old[row] == NULL ? NULL : Arrays.binarySearch(used, old[row]))
              .toArray();
    }
    return new DistinctRows(
        kept, renumbered, Arrays.stream(rows).mapToLong(this::weight).toArray());
  }

  /** These rows with one more column, as in the constructor. The other columns are shared. */
  public DistinctRows with(List<String> itsTexts, int[] itsCodes) {
    int[][] wider = Arrays.copyOf(codes, codes.length + 1);
    wider[codes.length] = itsCodes;
    return new DistinctRows(
        Stream.concat(texts.stream(), Stream.of(itsTexts)).toList(), wider, weights);
  }

  public List<String> texts(int column) {
    return texts.get(column);
  }

  public int code(int column, int row) {
    return codes[column][row];
  }

  public @Nullable String text(int column, int row) {
    int code = codes[column][row];
    return code == NULL ? null : texts.get(column).get(code);
  }

  @Override
  public boolean holdsImages() {
    return texts.stream().anyMatch(Tickets::anyIn);
  }

  @Override
  public Fingerprint fingerprint() {
    return fingerprint.get();
  }

  private Fingerprint hash() {
    Hasher hasher = Hashing.sha256().newHasher().putInt(size());
    ByteBuffer numbers = ByteBuffer.allocate(Long.BYTES * size()).order(ByteOrder.LITTLE_ENDIAN);
    numbers.asLongBuffer().put(weights);
    hasher.putBytes(numbers.array());
    for (int column = 0; column < columns(); column++) {
      hasher.putBytes(Fingerprint.of(texts(column)).toBytes());
      numbers.asIntBuffer().put(codes[column]);
      hasher.putBytes(numbers.array(), 0, Integer.BYTES * size());
    }
    return Fingerprint.fromBytes(hasher.hash().asBytes());
  }
}

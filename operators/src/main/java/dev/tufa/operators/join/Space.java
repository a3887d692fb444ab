package dev.tufa.operators.join;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.tufa.core.Fingerprint;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.JoinInput;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The pairs that may match, described by their two sides and never listed. */
public final class Space {

  public final Side left;
  public final Side right;

  /** Whether the left side holds the texts after MATCHES. */
  private final boolean mirrored;

  /** Of listed pairs, how many rows of the table hold each that occurs more than once. */
  private final Map<Long, Long> repeats;

  private Space(Side left, Side right) {
    this(left, right, false, Map.of());
  }

  private Space(Side left, Side right, boolean mirrored, Map<Long, Long> repeats) {
    this.left = left;
    this.right = right;
    this.mirrored = mirrored;
    this.repeats = repeats;
  }

  public static Space of(JoinInput input) {
    return input instanceof JoinInput.InBlocks sides
        ? ofBlocks(sides.left().rows(), sides.right().rows())
        : ofPairs(((JoinInput.Listed) input).pairs());
  }

  /** The pairs within each block. Rows whose block the other side lacks are left out. */
  static Space ofBlocks(DistinctRows left, DistinctRows right) {
    Map<String, Integer> blocks = new HashMap<>();
    Set<String> ofRight = new HashSet<>();
    IntStream.range(0, right.size()).forEach(row -> ofRight.add(blockName(right, row)));
    IntStream.range(0, left.size())
        .mapToObj(row -> blockName(left, row))
        .filter(ofRight::contains)
        .forEach(name -> blocks.putIfAbsent(name, blocks.size()));
    return new Space(side(left, right, blocks), side(right, left, blocks));
  }

  /** The listed pairs. Each text is one row, in a block of its own. */
  private static Space ofPairs(DistinctRows pairs) {
    Map<Long, Long> repeats = new TreeMap<>();
    IntStream.range(0, pairs.size())
        .filter(row -> pairs.weight(row) > 1)
        .forEach(
            row ->
                repeats.put(
                    Verdicts.pair(pairs.code(0, row), pairs.code(1, row)), pairs.weight(row)));
    return new Space(listedSide(pairs, 0), listedSide(pairs, 1), false, repeats);
  }

  /** The pairs among some of the texts, each pair once, with the earlier text on the left. */
  public static Space within(List<String> texts, int[] codes) {
    int[][] all = {IntStream.range(0, codes.length).toArray()};
    Side side = new Side(texts, codes, ones(codes.length), new int[codes.length], all);
    return new Space(side, side);
  }

  /** The same pairs, seen from the other side. The LLM still gets their texts in the same order. */
  public Space mirror() {
    return new Space(/* left= */ right, /* right= */ left, !mirrored, repeats);
  }

  public boolean isMirrored() {
    return mirrored;
  }

  /** Says for a user which rows the left side holds. */
  public String rowsName() {
    return rowsName(mirrored);
  }

  public static String rowsName(boolean mirrored) {
    return mirrored ? "rows after MATCHES" : "rows before MATCHES";
  }

  /** Whether a pair and its mirror image are one. */
  boolean symmetric() {
    return left == right;
  }

  /** How many pairs there are. Two texts that share several blocks count for each. */
  public long size() {
    long ordered = pairsOf(left.rows());
    return symmetric() ? (ordered - left.size()) / 2 : ordered;
  }

  /** Whether a search would ask about much of the space anyway. */
  public boolean small() {
    return extent().small();
  }

  public Extent extent() {
    return new Extent(left.size(), right.size(), size());
  }

  public long pairsOf(int[] leftRows) {
    return Arrays.stream(leftRows).mapToLong(row -> left.partners(row).length).sum();
  }

  /** The pair of texts that two rows hold. */
  public long pair(int leftRow, int rightRow) {
    return mirrored
        ? Verdicts.pair(right.code(rightRow), left.code(leftRow))
        : Verdicts.pair(left.code(leftRow), right.code(rightRow));
  }

  /** The position of a pair's text among those of the left side. */
  public int leftCode(long pair) {
    return mirrored ? Verdicts.right(pair) : Verdicts.left(pair);
  }

  public int rightCode(long pair) {
    return mirrored ? Verdicts.left(pair) : Verdicts.right(pair);
  }

  /** How many pairs of the table's rows a pair is, for each row that its left one stands for. */
  public long partnerWeight(int leftRow, int rightRow) {
    return repeats.getOrDefault(pair(leftRow, rightRow), right.weight(rightRow));
  }

  public Fingerprint fingerprint() {
    Hasher hasher = Hashing.sha256().newHasher().putBoolean(mirrored);
    repeats.forEach((pair, weight) -> hasher.putLong(pair).putLong(weight));
    return left.fingerprint()
        .then(right.fingerprint())
        .then(Fingerprint.fromBytes(hasher.hash().asBytes()));
  }

  private static Side side(DistinctRows own, DistinctRows other, Map<String, Integer> blocks) {
    int[] rows = rowsIn(own, blocks);
    return new Side(
        own.texts(0),
        Arrays.stream(rows).map(row -> own.code(0, row)).toArray(),
        Arrays.stream(rows).mapToLong(own::weight).toArray(),
        blocksOf(own, blocks),
        Side.collect(blocks.size(), blocksOf(other, blocks), row -> row));
  }

  private static int[] rowsIn(DistinctRows input, Map<String, Integer> blocks) {
    return IntStream.range(0, input.size())
        .filter(row -> blocks.containsKey(blockName(input, row)))
        .toArray();
  }

  private static int[] blocksOf(DistinctRows input, Map<String, Integer> blocks) {
    return Arrays.stream(rowsIn(input, blocks))
        .map(row -> requireNonNull(blocks.get(blockName(input, row))))
        .toArray();
  }

  private static String blockName(DistinctRows input, int row) {
    return requireNonNull(input.text(1, row));
  }

  private static Side listedSide(DistinctRows pairs, int column) {
    List<String> texts = pairs.texts(column);
    int[] rows = IntStream.range(0, texts.size()).toArray();
    int[] own = IntStream.range(0, pairs.size()).map(pair -> pairs.code(column, pair)).toArray();
    int[][] partners = Side.collect(rows.length, own, pair -> pairs.code(1 - column, pair));
    Arrays.stream(partners).forEach(Arrays::sort);
    return new Side(texts, rows, ones(rows.length), rows, partners);
  }

  private static long[] ones(int count) {
    return LongStream.generate(() -> 1).limit(count).toArray();
  }
}

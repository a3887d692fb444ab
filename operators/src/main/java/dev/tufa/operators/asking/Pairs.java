package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.DistinctRows;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Distinct pairs of texts, each held as two numbers so that millions of them fit in memory. */
public final class Pairs implements Subjects {
  /** One side of the pairs. */
  static final class Side {
    private final Texts texts;
    private final int[] codes;
    private final Fingerprint[] fingerprints;
    private final int[] tokens;

    private Side(Texts texts, int[] codes) {
      texts.checkPairable();
      this.texts = texts;
      this.codes = codes;
      this.fingerprints = new Fingerprint[texts.size()];
      Arrays.setAll(fingerprints, texts::fingerprint);
      this.tokens = IntStream.range(0, texts.size()).map(i -> Tokens.of(texts.get(i))).toArray();
    }

    int distinct() {
      return texts.size();
    }

    int code(int pair) {
      return codes[pair];
    }

    String text(int pair) {
      return texts.get(codes[pair]);
    }

    int tokens(int pair) {
      return tokens[codes[pair]];
    }

    private Fingerprint fingerprint(int pair) {
      return fingerprints[codes[pair]];
    }
  }

  private final Side left;
  private final Side right;
  private final Manner manner;

  /**
   * How pairs are asked about when they are one step of a longer job.
   *
   * @param shrinks how often the model's limits on a request are quartered
   * @param repeats pairs that are to be asked about afresh; their first answers stand
   * @param occasion what the answers to the repeats are stored under, beside the pair
   */
  public record Manner(Job job, int shrinks, IntPredicate repeats, Fingerprint occasion) {
    public static Manner plain(Job job) {
      return new Manner(job, 0, pair -> false, Fingerprint.of());
    }
  }

  /** Pair {@code i} is the left text {@code leftCodes[i]} and the right text likewise. */
  public Pairs(Texts left, int[] leftCodes, Texts right, int[] rightCodes) {
    this(left, leftCodes, right, rightCodes, Manner.plain(Job.ALONE));
  }

  public Pairs(Texts left, int[] leftCodes, Texts right, int[] rightCodes, Manner manner) {
    this.manner = manner;
    this.left = new Side(left, leftCodes);
    this.right = new Side(right, rightCodes);
  }

  /** The rows that have a text in both column 0 and column 1. */
  public static int[] rowsOf(DistinctRows input) {
    return IntStream.range(0, input.size())
        .filter(row -> input.text(0, row) != null && input.text(1, row) != null)
        .toArray();
  }

  /** One pair for each of those rows. */
  public static Pairs of(DistinctRows input) {
    int[] rows = rowsOf(input);
    return new Pairs(
        new Texts(input.texts(0)),
        Arrays.stream(rows).map(row -> input.code(0, row)).toArray(),
        new Texts(input.texts(1)),
        Arrays.stream(rows).map(row -> input.code(1, row)).toArray());
  }

  @Override
  public int size() {
    return left.codes.length;
  }

  @Override
  public Fingerprint fingerprint(int pair) {
    Fingerprint plain = left.fingerprint(pair).then(right.fingerprint(pair));
    return manner.repeats().test(pair) ? plain.then(manner.occasion()) : plain;
  }

  @Override
  public Job job() {
    return manner.job();
  }

  @Override
  public List<String> texts(int pair) {
    return List.of(left.text(pair), right.text(pair));
  }

  @Override
  public String noun() {
    return "pair";
  }

  @Override
  public List<Batch> pack(Question question, int[] chosen, Capacity capacity) {
    return new Blocks(question, left, right, capacity.after(manner.shrinks())).pack(chosen);
  }
}

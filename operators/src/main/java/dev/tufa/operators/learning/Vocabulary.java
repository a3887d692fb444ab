package dev.tufa.operators.learning;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The terms that recur in some texts, with which it turns a text into its TF-IDF vector. */
public final class Vocabulary {
  /** A word, a number, an ideograph or a mark. Scripts without spaces rely on the pairs. */
  private static final Pattern TOKEN =
      Pattern.compile("[\\p{L}\\p{M}&&\\P{IsIdeographic}]+|\\d+|\\S");

  /** Words that share so many first letters are likely to be forms of one word. */
  private static final int STEM = 5;

  /** A rarer term can say little about any other text. */
  private static final int LEAST_TEXTS = 3;

  /** Terms are known by a hash below this, so that memory does not grow with their number. */
  private static final int HASHES = 1 << 20;

  private final int[][] termsByText;
  private final int[] kept;
  private final double[] rarities;

  public Vocabulary(List<String> texts) {
    this.termsByText = texts.stream().map(Vocabulary::terms).toArray(int[][]::new);
    int[] counts = new int[HASHES];
    Arrays.stream(termsByText).flatMapToInt(Arrays::stream).forEach(term -> counts[term]++);
    this.kept = IntStream.range(0, HASHES).filter(term -> counts[term] >= LEAST_TEXTS).toArray();
    this.rarities =
        Arrays.stream(kept)
            .mapToDouble(term -> 1 + StrictMath.log((double) texts.size() / counts[term]))
            .toArray();
  }

  public int size() {
    return kept.length;
  }

  public SparseVector vector(int text, double length) {
    int[] positions =
        Arrays.stream(termsByText[text])
            .map(term -> Arrays.binarySearch(kept, term))
            .filter(position -> position >= 0)
            .toArray();
    return new SparseVector(positions, position -> rarities[position], length);
  }

  /** The text's words, their stems, its pairs of words and the lengths of its numbers. */
  private static int[] terms(String text) {
    IntStream.Builder terms = IntStream.builder();
    Matcher tokens = TOKEN.matcher(text.toLowerCase(Locale.ROOT));
    String previous = "";
    while (tokens.find()) {
      String token = tokens.group();
      terms.add(hash(token)).add(hash(previous + ' ' + token));
      if (Character.isDigit(token.charAt(0))) {
        terms.add(hash("#" + token.length()));
      } else if (token.length() >= STEM) {
        terms.add(hash(token.substring(0, STEM) + '-'));
      }
      previous = token;
    }
    return terms.build().sorted().distinct().toArray();
  }

  private static int hash(String term) {
    return Hashing.murmur3_32_fixed().hashUnencodedChars(term).asInt() & (HASHES - 1);
  }
}

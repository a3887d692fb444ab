package dev.tufa.operators.join;

import com.google.common.base.Splitter;
import dev.tufa.core.Cancellation;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;

/** Texts as sets of character n-grams, in which a rare n-gram counts for more. */
final class Grams {
  private static final int LENGTH = 4;

  /** What identifies a thing is near the start of its text. */
  private static final int MOST_CHARACTERS = 1_000;

  private static final Pattern MARKS = Pattern.compile("[^\\p{L}\\p{N}\\s]+");
  private static final Splitter WORDS = Splitter.onPattern("\\s+").omitEmptyStrings();

  private final int[][] sets;
  private final float[] weights;
  private final float[] totals;

  Grams(List<String> texts, Cancellation cancellation) {
    this(numbered(texts, cancellation));
  }

  private Grams(int[][] sets) {
    this(sets, weights(sets, 1 + Arrays.stream(sets).flatMapToInt(Arrays::stream).max().orElse(0)));
  }

  /** Texts that were cut elsewhere, with a weight for each n-gram's number. */
  Grams(int[][] sets, float[] weights) {
    this.sets = sets;
    this.weights = weights;
    totals = new float[sets.length];
    for (int text = 0; text < sets.length; text++) {
      // A text of marks alone has no n-grams, and is still divided by.
      totals[text] = Math.max(shared(text, this, text), Float.MIN_NORMAL);
    }
  }

  /** For each number below an end. One that no text has counts as the rarest. */
  static float[] weights(int[][] sets, int end) {
    float[] weights = new float[end];
    Arrays.stream(sets).flatMapToInt(Arrays::stream).forEach(gram -> weights[gram]++);
    for (int gram = 0; gram < weights.length; gram++) {
      double rarity = StrictMath.log(1 + sets.length / (double) Math.max(1, weights[gram]));
      weights[gram] = (float) (rarity * rarity);
    }
    return weights;
  }

  /** The text's n-grams, in order. */
  int[] of(int text) {
    return sets[text];
  }

  float weight(int gram) {
    return weights[gram];
  }

  /** The weight of all the text's n-grams. */
  double total(int text) {
    return totals[text];
  }

  /** The weight of the n-grams that both texts have. The others must be numbered alike. */
  float shared(int text, Grams others, int other) {
    int[] first = sets[text];
    int[] second = others.sets[other];
    float sum = 0;
    int i = 0;
    int j = 0;
    while (i < first.length && j < second.length) {
      int own = first[i];
      int theirs = second[j];
      if (own == theirs) {
        sum += weights[own];
      }
      i += own <= theirs ? 1 : 0;
      j += theirs <= own ? 1 : 0;
    }
    return sum;
  }

  double cosine(int text, int other) {
    return cosine(text, this, other);
  }

  double cosine(int text, Grams others, int other) {
    return shared(text, others, other) / Math.sqrt(total(text) * others.total(other));
  }

  private static int[][] numbered(List<String> texts, Cancellation cancellation) {
    // There can be millions of n-grams, and this numbers them without an object for each.
    var numbers = new BytesRefHash();
    ToIntFunction<BytesRef> numbering =
        gram -> {
          // An n-gram that it has seen comes back as the complement of its number.
          int number = numbers.add(gram);
          return Math.max(number, ~number);
        };
    int[][] sets = new int[texts.size()][];
    for (int text = 0; text < sets.length; text++) {
      cancellation.check();
      sets[text] = cut(texts.get(text), numbering);
    }
    return sets;
  }

  /** Case, accents and marks are dropped, so that "PS-LX350" and "pslx350" are alike. */
  static int[] cut(String text, ToIntFunction<BytesRef> numbering) {
    String start = text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    String plain = Normalizer.normalize(start, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    IntStream.Builder grams = IntStream.builder();
    for (String word : WORDS.split(MARKS.matcher(plain).replaceAll(""))) {
      byte[] padded = (" " + word + " ").getBytes(StandardCharsets.UTF_16LE);
      var gram = new BytesRef(padded, 0, Math.min(padded.length, LENGTH * Character.BYTES));
      for (; gram.offset + gram.length <= padded.length; gram.offset += Character.BYTES) {
        grams.add(numbering.applyAsInt(gram));
      }
    }
    int[] all = grams.build().sorted().toArray();
    return IntStream.range(0, all.length)
        .filter(at -> at == 0 || all[at] != all[at - 1])
        .map(at -> all[at])
        .toArray();
  }
}

package dev.tufa.operators.join;

import com.google.common.base.Splitter;
import dev.tufa.core.Cancellation;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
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
    // There can be millions of n-grams, and this numbers them without an object for each.
    var numbers = new BytesRefHash();
    sets = new int[texts.size()][];
    for (int text = 0; text < sets.length; text++) {
      cancellation.check();
      sets[text] = cut(texts.get(text), numbers);
    }
    weights = new float[numbers.size()];
    Arrays.stream(sets).flatMapToInt(Arrays::stream).forEach(gram -> weights[gram]++);
    for (int gram = 0; gram < weights.length; gram++) {
      double rarity = StrictMath.log(1 + sets.length / (double) weights[gram]);
      weights[gram] = (float) (rarity * rarity);
    }
    totals = new float[sets.length];
    for (int text = 0; text < sets.length; text++) {
      // A text of marks alone has no n-grams, and is still divided by.
      totals[text] = Math.max(shared(text, text), Float.MIN_NORMAL);
    }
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

  /** The weight of the n-grams that both texts have. */
  float shared(int text, int other) {
    int[] first = sets[text];
    int[] second = sets[other];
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
    return shared(text, other) / Math.sqrt(total(text) * total(other));
  }

  /** Case, accents and marks are dropped, so that "PS-LX350" and "pslx350" are alike. */
  private static int[] cut(String text, BytesRefHash numbers) {
    String start = text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    String plain = Normalizer.normalize(start, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    IntStream.Builder grams = IntStream.builder();
    for (String word : WORDS.split(MARKS.matcher(plain).replaceAll(""))) {
      byte[] padded = (" " + word + " ").getBytes(StandardCharsets.UTF_16LE);
      var gram = new BytesRef(padded, 0, Math.min(padded.length, LENGTH * Character.BYTES));
      for (; gram.offset + gram.length <= padded.length; gram.offset += Character.BYTES) {
        // An n-gram that it has seen comes back as the complement of its number.
        int number = numbers.add(gram);
        grams.add(Math.max(number, ~number));
      }
    }
    int[] all = grams.build().sorted().toArray();
    return IntStream.range(0, all.length)
        .filter(at -> at == 0 || all[at] != all[at - 1])
        .map(at -> all[at])
        .toArray();
  }
}

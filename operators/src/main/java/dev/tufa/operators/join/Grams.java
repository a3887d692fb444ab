package dev.tufa.operators.join;

import com.google.common.base.Splitter;
import dev.tufa.core.Cancellation;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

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
    Map<String, Integer> numbers = new HashMap<>();
    sets = new int[texts.size()][];
    for (int text = 0; text < sets.length; text++) {
      cancellation.check();
      sets[text] =
          cut(texts.get(text)).stream()
              .mapToInt(gram -> numbers.computeIfAbsent(gram, key -> numbers.size()))
              .sorted()
              .distinct()
              .toArray();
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
      if (first[i] == second[j]) {
        sum += weights[first[i]];
        i++;
        j++;
      } else if (first[i] < second[j]) {
        i++;
      } else {
        j++;
      }
    }
    return sum;
  }

  double cosine(int text, int other) {
    return shared(text, other) / Math.sqrt(total(text) * total(other));
  }

  /** Case, accents and marks are dropped, so that "PS-LX350" and "pslx350" are alike. */
  private static List<String> cut(String text) {
    String start = text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    String plain = Normalizer.normalize(start, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    List<String> grams = new ArrayList<>();
    for (String word : WORDS.split(MARKS.matcher(plain).replaceAll(""))) {
      String padded = " " + word + " ";
      for (int at = 0; at <= Math.max(0, padded.length() - LENGTH); at++) {
        grams.add(padded.substring(at, Math.min(padded.length(), at + LENGTH)));
      }
    }
    return grams;
  }
}

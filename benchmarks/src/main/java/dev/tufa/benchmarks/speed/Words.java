package dev.tufa.benchmarks.speed;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices, invented names and typing mistakes, for made-up texts. */
final class Words {
  private static final String CONSONANTS = "bdfgklmnprstvz";
  private static final String VOWELS = "aeiou";

  private final SplittableRandom random = new SplittableRandom(1);

  static List<String> list(String choices) {
    return Splitter.on(CharMatcher.anyOf("|\n"))
        .trimResults()
        .omitEmptyStrings()
        .splitToList(choices);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(double share) {
    return random.nextDouble() < share;
  }

  String any(List<String> choices) {
    return choices.get(below(choices.size()));
  }

  /** A number below the bound, of which the low ones are common and most are rare, as words are. */
  int skewed(int bound) {
    return (int) Math.pow(bound + 1, random.nextDouble()) - 1;
  }

  /** One of so many invented names. */
  String name(int among) {
    var letters = new SplittableRandom(skewed(among));
    var name = new StringBuilder();
    for (int left = letters.nextInt(2, 5); left > 0; left--) {
      name.append(CONSONANTS.charAt(letters.nextInt(CONSONANTS.length())));
      name.append(VOWELS.charAt(letters.nextInt(VOWELS.length())));
    }
    name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
    return name.toString();
  }

  /** Drops or doubles a letter. */
  String mistyped(String text) {
    int place = below(text.length());
    return Character.isLetter(text.charAt(place))
        ? text.substring(0, chance(0.5) ? place : place + 1)
            + text.substring(chance(0.5) ? place : place + 1)
        : text;
  }
}

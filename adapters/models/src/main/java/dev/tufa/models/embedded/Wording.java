package dev.tufa.models.embedded;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Sets;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds what the model wrote against the texts that it read, since it often makes things up. */
final class Wording {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]{3,}");

  /** What stands before each text of a list to summarize, such as "-" or "(3 times)". */
  private static final Pattern NOTE = Pattern.compile("^(-|\\([^)]*\\)) ");

  private Wording() {}

  /** Whether most of the name's letters are in words that at least two of the lines have. */
  static boolean isShared(String name, String lines) {
    Set<String> words = words(name);
    List<Set<String>> examples = lines.lines().map(Wording::words).toList();
    return 2 * letters(Sets.filter(words, word -> holders(word, examples) > 1)) > letters(words);
  }

  /** The sentence whose words are most like the draft's, or nothing if the lines are blank. */
  static String closestSentence(String draft, String lines) {
    Set<String> wanted = words(draft);
    return lines
        .lines()
        .flatMap(line -> sentences(NOTE.matcher(line).replaceFirst("")))
        .filter(sentence -> !sentence.isEmpty())
        .max(Comparator.comparingDouble(sentence -> likeness(wanted, words(sentence))))
        .orElse("");
  }

  private static long holders(String start, List<Set<String>> examples) {
    return examples.stream()
        .filter(example -> example.stream().anyMatch(word -> word.startsWith(start)))
        .count();
  }

  /** Shared words count by their length, so that "the" and "and" decide little. */
  private static double likeness(Set<String> one, Set<String> other) {
    return letters(Sets.intersection(one, other)) / Math.sqrt(1 + letters(other));
  }

  private static int letters(Set<String> words) {
    return words.stream().mapToInt(String::length).sum();
  }

  private static Stream<String> sentences(String line) {
    BreakIterator breaks = BreakIterator.getSentenceInstance(Locale.ENGLISH);
    breaks.setText(line);
    List<String> sentences = new ArrayList<>();
    for (int start = 0; breaks.next() != BreakIterator.DONE; start = breaks.current()) {
      sentences.add(line.substring(start, breaks.current()).strip());
    }
    return sentences.stream();
  }

  private static Set<String> words(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(toSet());
  }
}

package dev.tufa.core.model;

import java.text.BreakIterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Splits a text that is too long to read at once. No part of it is left out. */
public final class Passages {
  /** The longest text that is split for a model: about 2,000 pages. */
  public static final int MOST_CHARACTERS = 5_000_000;

  private Passages() {}

  /** As {@link #of}, without the white space around each passage, or any that is only that. */
  public static List<String> stripped(String text, Predicate<String> fits) {
    return of(text.strip(), fits).stream()
        .map(String::strip)
        .filter(passage -> !passage.isEmpty())
        .toList();
  }

  /** Halves the text until each passage fits, which a single character must. */
  public static List<String> of(String text, Predicate<String> fits) {
    if (fits.test(text)) {
      return List.of(text);
    }
    int cut = cut(text);
    return Stream.of(text.substring(0, cut), text.substring(cut))
        .flatMap(half -> of(half, fits).stream())
        .toList();
  }

  /** Near the middle: between sentences if it can be, or else between words or characters. */
  private static int cut(String text) {
    int middle = text.length() / 2;
    for (var breaks :
        List.of(
            BreakIterator.getSentenceInstance(Locale.ENGLISH),
            BreakIterator.getLineInstance(Locale.ENGLISH))) {
      breaks.setText(text);
      int cut = breaks.following(middle);
      if (cut <= text.length() * 3 / 4) {
        return cut;
      }
    }
    return middle > 1 && Character.isLowSurrogate(text.charAt(middle)) ? middle - 1 : middle;
  }
}

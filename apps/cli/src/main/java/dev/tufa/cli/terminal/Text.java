package dev.tufa.cli.terminal;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.utils.WCWidth;

/** Measures and tames text for a terminal. */
public final class Text {
  /** What can move the cursor, start an escape sequence or turn the text round. */
  private static final Pattern HARMFUL =
      Pattern.compile("[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

  private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
  private static final Pattern GRAPHEME = Pattern.compile("\\X");
  private static final Pattern AFTER_SPACE = Pattern.compile("(?<= )");

  private Text() {}

  /** Spells out harmful characters as JSON would. Line feeds and tabs stay. */
  public static String harmless(String text) {
    return HARMFUL
        .matcher(text)
        .replaceAll(found -> "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
  }

  /** The same with invisible characters too, for what a person must approve. */
  public static String spelledOut(String text) {
    return INVISIBLE
        .matcher(harmless(text))
        .replaceAll(found -> "\\\\u%04x".formatted(found.group().codePointAt(0)));
  }

  /** The columns that one harmless line takes. */
  public static int width(String line) {
    return line.codePoints()
        .map(point -> point < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(point)))
        .sum();
  }

  /** Breaks a line between words, and within a word only if it is too wide by itself. */
  public static List<String> wrap(String line, int columns) {
    if (width(line) <= columns) {
      return List.of(line);
    }
    List<String> lines = new ArrayList<>();
    var current = new StringBuilder();
    int used = 0;
    for (String piece : pieces(line, columns)) {
      if (used > 0 && used + width(piece.stripTrailing()) > columns) {
        lines.add(current.toString().stripTrailing());
        current.setLength(0);
        used = 0;
      }
      current.append(piece);
      used += width(piece);
    }
    lines.add(current.toString().stripTrailing());
    return lines;
  }

  private static List<String> pieces(String line, int columns) {
    return AFTER_SPACE
        .splitAsStream(line)
        .flatMap(
            word ->
                width(word.stripTrailing()) <= columns
                    ? Stream.of(word)
                    : GRAPHEME.matcher(word).results().map(MatchResult::group))
        .toList();
  }
}

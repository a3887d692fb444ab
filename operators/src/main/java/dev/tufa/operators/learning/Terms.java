package dev.tufa.operators.learning;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/**
 * A text's tokens, their stems, its pairs of tokens and the lengths of its numbers. A token is a
 * word, a number, an ideograph or a mark, so scripts without spaces rely on the pairs.
 */
final class Terms {
  private static final int BITS = 20;

  /** Terms are known by a hash below this, so that memory does not grow with their number. */
  static final int HASHES = 1 << BITS;

  /** Words that share so many first letters are likely to be forms of one word. */
  private static final int STEM = 5;

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private enum Kind {
    LETTER,
    DIGIT,
    SPACE,
    MARK
  }

  private Terms() {}

  /** Each once, in ascending order. */
  static int[] of(String text) {
    int[] terms = new int[16 + text.length() / 2];
    int count = 0;
    long previous = 0;
    for (int at = 0; at < text.length(); ) {
      Kind kind = kind(text.codePointAt(at));
      long token = 1;
      long stem = 0;
      int length = 0;
      do {
        int character = text.codePointAt(at);
        at += Character.charCount(character);
        token = extend(token, Character.toLowerCase(character));
        stem = ++length == STEM ? token : stem;
      } while (kind != Kind.MARK && at < text.length() && kind(text.codePointAt(at)) == kind);
      if (kind != Kind.SPACE) {
        terms = Ints.ensureCapacity(terms, count + 3, count);
        terms[count++] = term(token);
        terms[count++] = term(extend(previous, token));
        if (kind == Kind.DIGIT) {
          terms[count++] = term(extend(2, length));
        } else if (length >= STEM) {
          terms[count++] = term(extend(stem, '-'));
        }
        previous = token;
      }
    }
    return distinct(terms, count);
  }

  private static Kind kind(int character) {
    if (character >= '0' && character <= '9') {
      return Kind.DIGIT;
    } else if (Character.isLetter(character)) {
      return character > 0xFF && Character.isIdeographic(character) ? Kind.MARK : Kind.LETTER;
    }
    return switch (Character.getType(character)) {
      case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> Kind.LETTER;
      case Character.SPACE_SEPARATOR, Character.CONTROL -> Kind.SPACE;
      default -> Kind.MARK;
    };
  }

  private static long extend(long hash, long more) {
    return (Long.rotateLeft(hash, 23) + MULTIPLIER ^ more) * MULTIPLIER;
  }

  private static int term(long hash) {
    return (int) (hash >>> (Long.SIZE - BITS));
  }

  private static int[] distinct(int[] terms, int count) {
    Arrays.sort(terms, 0, count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (kept == 0 || terms[kept - 1] != terms[i]) {
        terms[kept++] = terms[i];
      }
    }
    return Arrays.copyOf(terms, kept);
  }
}

package dev.tufa.operators.passage;

import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Splits a long text, so that a model can read all of it a piece at a time. */
public final class Passages {
  private Passages() {}

  /**
   * Pieces of at most so many tokens that, put together, are the text. They end at a space where
   * there is one in their second half, and never inside a character.
   */
  public static List<String> of(String text, int tokens) {
    if (Tokens.of(text) <= tokens) {
      return List.of(text);
    }
    List<String> passages = new ArrayList<>();
    for (int start = 0; start < text.length(); ) {
      int end = end(text, start, tokens);
      passages.add(text.substring(start, end));
      start = end;
    }
    return passages;
  }

  private static int end(String text, int start, int tokens) {
    int length = Math.min(text.length() - start, Math.max(2, 4 * tokens));
    while (length > 2 && Tokens.of(text.substring(start, start + length)) > tokens) {
      length -= 1 + length / 16;
    }
    int end = start + length;
    if (end == text.length()) {
      return end;
    }
    for (int after = end; after > start + length / 2; after--) {
      if (Character.isWhitespace(text.charAt(after - 1))) {
        return after;
      }
    }
    return Character.isHighSurrogate(text.charAt(end - 1)) ? end - 1 : end;
  }
}

package dev.tufa.core.question;

import java.io.Serializable;

/** What became of one question about one text, or about one pair. */
public sealed interface Answer extends Serializable {
  Answer YES = new Verdict(true);
  Answer NO = new Verdict(false);
  Answer NONE = new None();

  static Answer of(boolean holds) {
    return holds ? YES : NO;
  }

  /** The answer to a filter or a match. */
  record Verdict(boolean holds) implements Answer {}

  /** A label's name, or an extracted value as {@link ValueType#canonical} spells it. */
  record Value(String text) implements Answer {}

  /** The model said that no label fits, or that the text has no such value. */
  record None() implements Answer {}

  /**
   * The model gave no usable answer. This is never stored, and never read as FALSE.
   *
   * @param firm whether the same request would fail again, as after a refusal
   */
  record Failed(String reason, boolean firm) implements Answer {
    public Failed(String reason) {
      this(reason, false);
    }
  }
}

package dev.tufa;

import java.time.Duration;
import java.util.List;

/** What a statement cost, and what it promises. Only Tufa implements this, and may add to it. */
public interface Cost {
  /** The answers that the LLM gave: one for each text, or each pair of texts. */
  long judgments();

  /** The answers that were in the store, and so were free. */
  long reused();

  /** The texts and pairs that the LLM failed on, whose result is NULL. */
  long unanswered();

  long tokens();

  double dollars();

  Duration time();

  /** How close the result is to asking about every row, in words. */
  List<String> promises();

  List<String> warnings();

  /** All of this but the warnings, in one line for people to read. */
  String summary();
}

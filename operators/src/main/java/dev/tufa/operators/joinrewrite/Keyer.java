package dev.tufa.operators.joinrewrite;

import dev.tufa.core.question.Answer;
import java.util.List;

/** Gives each text of a join a key. */
public interface Keyer {
  /**
   * An answer for each text before MATCHES, and then for each after it: the key, NONE for a text
   * that matches nothing, or a failure for one that the LLM must judge against all its partners.
   */
  List<List<Answer>> keys(List<String> before, List<String> after);
}

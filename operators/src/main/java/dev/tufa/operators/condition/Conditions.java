package dev.tufa.operators.condition;

import dev.tufa.operators.Condition;
import java.util.stream.Stream;

/** Reads a condition's structure. */
public final class Conditions {
  private Conditions() {}

  /** Its questions with their columns, as written. */
  public static Stream<Condition.Means> questions(Condition condition) {
    if (condition instanceof Condition.Means means) {
      return Stream.of(means);
    } else if (condition instanceof Condition.Not not) {
      return questions(not.operand());
    } else if (condition instanceof Condition.And and) {
      return and.operands().stream().flatMap(Conditions::questions);
    } else if (condition instanceof Condition.Or or) {
      return or.operands().stream().flatMap(Conditions::questions);
    }
    return Stream.empty();
  }

  /** Its name in the store. */
  public static String spell(Condition condition) {
    if (condition instanceof Condition.Means means) {
      return means.question().fingerprint() + " of " + means.column();
    } else if (condition instanceof Condition.Given given) {
      return "given " + given.column();
    } else if (condition instanceof Condition.Not not) {
      return "not " + spell(not.operand());
    } else if (condition instanceof Condition.And and) {
      return "and " + and.operands().stream().map(Conditions::spell).toList();
    }
    return "or " + ((Condition.Or) condition).operands().stream().map(Conditions::spell).toList();
  }
}

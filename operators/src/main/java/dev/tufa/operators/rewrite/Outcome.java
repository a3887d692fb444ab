package dev.tufa.operators.rewrite;

import java.util.Optional;
import java.util.function.Function;

/**
 * What came of testing a rewrite.
 *
 * @param result present if it was accepted
 * @param audited whether an audit began, which uses up the rewrite's share
 */
public record Outcome<T>(Ending ending, Optional<T> result, boolean audited) {
  static <T> Outcome<T> accepted(T result, boolean audited) {
    return new Outcome<>(Ending.ACCEPTED, Optional.of(result), audited);
  }

  public static <T> Outcome<T> unused(Ending ending) {
    return new Outcome<>(ending, Optional.empty(), false);
  }

  public <R> Outcome<R> map(Function<T, R> change) {
    return new Outcome<>(ending, result.map(change), audited);
  }
}

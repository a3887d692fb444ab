package dev.tufa.planner.catalog;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.Optional;
import java.util.function.Supplier;

/** The outcome of work on one table among many, whose fault must not fail the rest. */
public record Attempt<T>(Optional<T> value, Optional<String> fault) {
  public static <T> Attempt<T> of(Supplier<T> work) {
    try {
      return new Attempt<>(Optional.of(work.get()), Optional.empty());
    } catch (TufaException e) {
      if (e.code() == ErrorCode.CANCELLED) {
        throw e;
      }
      return new Attempt<>(Optional.empty(), Optional.of(e.getMessage()));
    }
  }
}

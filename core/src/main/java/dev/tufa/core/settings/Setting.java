package dev.tufa.core.settings;

import dev.tufa.core.Addresses;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.function.Function;

/**
 * One setting; {@link Settings} declares them all.
 *
 * @param fallback the default as a user would type it; empty if there is none to type
 * @param valid what a value may be, in words that follow "must be"
 * @param reader throws {@link IllegalArgumentException} for a bad value
 */
public record Setting<T>(
    String name, String fallback, Scope scope, String valid, Function<String, T> reader) {

  /** Where a setting may be given. */
  public enum Scope {
    /** Anywhere, SQL text too. */
    STATEMENT,
    /** Only when connecting, since SQL text may come from someone less trusted. */
    CONNECTION,
    /** Only when connecting, and its value is never shown. */
    SECRET
  }

  T read(String text) {
    try {
      return reader.apply(text.strip());
    } catch (IllegalArgumentException e) {
      String given = scope == Scope.SECRET ? "" : ", not '" + Addresses.hidden(text) + "'";
      throw new TufaException(
          ErrorCode.BAD_SETTING, "The setting " + name + " must be " + valid + given + ".");
    }
  }
}

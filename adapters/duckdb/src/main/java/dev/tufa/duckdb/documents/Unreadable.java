package dev.tufa.duckdb.documents;

import java.io.IOException;
import java.nio.file.NoSuchFileException;

/** Why a file has no content, in words for its error column. */
final class Unreadable extends IOException {
  private static final long serialVersionUID = 1;

  Unreadable(String message) {
    super(message);
  }

  static String describe(Throwable fault) {
    if (fault instanceof Unreadable) {
      return String.valueOf(fault.getMessage());
    }
    return fault instanceof NoSuchFileException
        ? "It is gone, or a link to a file that is."
        : "It is damaged, or not of the type that its name says. Open it, and save it again.";
  }
}

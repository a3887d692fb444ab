package dev.tufa.planner;

import dev.tufa.planner.parse.Parser;
import java.util.List;

/** Several statements in one text. */
public final class Script {
  private Script() {}

  /** The statements, without their semicolons or the comments between them. */
  public static List<String> statements(String text) {
    return Parser.split(text);
  }
}

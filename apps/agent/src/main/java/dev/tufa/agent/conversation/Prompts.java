package dev.tufa.agent.conversation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;

/** The system prompts, which hold no text from data or from a model. */
final class Prompts {
  private static final String SYSTEM = read("system.txt");
  private static final String SQL_ONLY = read("sql-only.txt");
  static final String SUMMARY = read("summary.txt");

  private Prompts() {}

  static String system(LocalDate today, boolean sqlOnly) {
    return SYSTEM.replace("{today}", today.toString()) + (sqlOnly ? SQL_ONLY : "");
  }

  private static String read(String name) {
    try {
      return Resources.toString(Resources.getResource(Prompts.class, name), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package dev.tufa.cli.terminal;

import java.io.IOException;
import java.io.Writer;

/** Lets no escape sequence through to a terminal. */
public final class HarmlessWriter extends Writer {
  private final Writer terminal;

  public HarmlessWriter(Writer terminal) {
    this.terminal = terminal;
  }

  @Override
  public void write(char[] characters, int offset, int length) throws IOException {
    terminal.write(Text.harmless(new String(characters, offset, length)));
  }

  @Override
  public void flush() throws IOException {
    terminal.flush();
  }

  @Override
  public void close() throws IOException {
    terminal.close();
  }
}

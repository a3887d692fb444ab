package dev.tufa.cli;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.regex.Pattern;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import sqlline.PromptHandler;
import sqlline.SqlLine;

/** sqlline with Tufa's prompt, messages and closing line in place of its own. */
final class Shell extends SqlLine {
  private static final Pattern ITS_CLOSING_LINE =
      Pattern.compile("\\S+ rows? (selected|affected).*|sqlline version.*");

  private final Surroundings surroundings;
  private boolean failed;

  Shell(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** Runs until the user leaves. Without a terminal, it is false if any statement failed. */
  boolean run() throws IOException {
    boolean interactive = surroundings.interactive();
    updatePromptHandler(
        new PromptHandler(this) {
          @Override
          public AttributedString getPrompt() {
            return new AttributedString("tufa> ");
          }
        });
    if (interactive) {
      surroundings.error().println("End SQL with a semicolon. Try !tables, !help and !quit.");
    } else {
      // Otherwise JLine writes escape sequences into the pipe.
      System.setProperty(TerminalBuilder.PROP_TYPE, Terminal.TYPE_DUMB);
    }
    String[] arguments = {
      "-u",
      ShellDriver.URL,
      "--connectInteractionMode=notAskCredentials",
      "--isolation=TRANSACTION_NONE",
      "--showWarnings=false",
      "--escapeOutput=true",
      "--nullValue=NULL",
      "--autoPairing=false",
      // Otherwise sqlline drops, with no mark, whatever lies past the terminal's edge.
      "--autoResize=false",
      "--maxWidth=" + Integer.MAX_VALUE
    };
    begin(arguments, interactive ? null : surroundings.input(), interactive);
    return interactive || !failed;
  }

  /** sqlline cancels the running statement on any signal, even when the window is resized. */
  @Override
  public LineReader getConsoleReader(InputStream input, History history) throws IOException {
    LineReader reader = super.getConsoleReader(input, history);
    for (Terminal.Signal signal : Terminal.Signal.values()) {
      if (signal != Terminal.Signal.INT) {
        reader.getTerminal().handle(signal, Terminal.SignalHandler.SIG_DFL);
      }
    }
    return reader;
  }

  @Override
  public void info(String message) {
    if (!ITS_CLOSING_LINE.matcher(message).matches()) {
      super.info(message);
    }
  }

  @Override
  public void handleException(Throwable failure) {
    failed = true;
    Throwable cause =
        Throwables.getCausalChain(failure).stream()
            .filter(SQLException.class::isInstance)
            .findFirst()
            .orElse(failure);
    surroundings.error().println(Main.message(cause));
  }
}

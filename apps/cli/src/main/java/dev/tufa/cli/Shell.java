package dev.tufa.cli;

import com.google.common.base.Throwables;
import dev.tufa.cli.rows.Format;
import dev.tufa.cli.rows.Printing;
import dev.tufa.cli.shell.Completion;
import dev.tufa.cli.shell.DiscreetHistory;
import dev.tufa.cli.shell.LineWriter;
import dev.tufa.cli.shell.Listing;
import dev.tufa.cli.shell.Names;
import dev.tufa.cli.terminal.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.impl.LineReaderImpl;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;
import sqlline.BuiltInProperty;
import sqlline.CommandHandler;
import sqlline.PrintingSqlLine;
import sqlline.PromptHandler;

/** sqlline with Tufa's prompt, history, completion, tables and messages in place of its own. */
final class Shell extends PrintingSqlLine {
  private static final Pattern ITS_CLOSING_LINE =
      Pattern.compile("\\S+ rows? (selected|affected).*|sqlline version.*");

  private final Surroundings surroundings;
  private final Names names;
  private final History history;
  private final Reporter reporter;
  private @Nullable Terminal terminal;
  private boolean failed;

  Shell(Surroundings surroundings, Names names, History history, Reporter reporter) {
    this.surroundings = surroundings;
    this.names = names;
    this.history = history;
    this.reporter = reporter;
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
      surroundings
          .error()
          .println("End SQL with a semicolon. Tab completes. Try !tables, !help and !quit.");
      shortenListings();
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

  private void shortenListings() {
    List<CommandHandler> handlers = new ArrayList<>(getCommandHandlers());
    handlers.replaceAll(
        handler ->
            Listing.COMMANDS.contains(handler.getName())
                ? new Listing(this, handler.getName(), names)
                : handler);
    updateCommandHandlers(handlers);
  }

  @Override
  public LineReader getConsoleReader(InputStream input, History itsOwn) throws IOException {
    Optional<Path> file = surroundings.interactive() ? historyFile() : Optional.empty();
    file.ifPresent(path -> getOpts().set(BuiltInProperty.HISTORY_FILE, path.toString()));
    var reader = (LineReaderImpl) super.getConsoleReader(input, history);
    reader.setHistory(history);
    if (file.isEmpty()) {
      reader.getVariables().remove(LineReader.HISTORY_FILE);
    }
    // sqlline cancels the running statement on any signal, even when the window is resized.
    for (Terminal.Signal signal : Terminal.Signal.values()) {
      if (signal != Terminal.Signal.INT) {
        reader.getTerminal().handle(signal, Terminal.SignalHandler.SIG_DFL);
      }
    }
    if (surroundings.interactive()) {
      terminal = reader.getTerminal();
      reader.setCompleter(new Completion(names, reader.getCompleter()));
      reader.setOpt(LineReader.Option.CASE_INSENSITIVE);
    }
    return reader;
  }

  private Optional<Path> historyFile() {
    Path file = DiscreetHistory.usualFile();
    try {
      DiscreetHistory.create(file);
      return Optional.of(file);
    } catch (IOException e) {
      reporter.warn("History will not be kept, since " + file + " cannot be written.");
      return Optional.empty();
    }
  }

  /** On a terminal the table is Tufa's, which wraps long texts. */
  @Override
  protected boolean printed(ResultSet rows, Consumer<String> lines) throws SQLException {
    if (terminal == null || !getOpts().getOutputFormat().equals("table")) {
      return false;
    }
    var printing = new Printing(new LineWriter(lines), terminal.getWidth(), false, reporter::warn);
    try {
      Format.TABLE.print(rows, printing);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return true;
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

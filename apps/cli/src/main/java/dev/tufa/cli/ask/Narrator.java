package dev.tufa.cli.ask;

import dev.tufa.agent.conversation.Listener;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.Evidence;
import dev.tufa.agent.event.Logged;
import dev.tufa.agent.tool.Outcome;
import dev.tufa.agent.tool.Preview;
import dev.tufa.cli.terminal.Reporter;
import dev.tufa.cli.terminal.Text;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Progress;
import java.io.PrintWriter;
import java.util.Locale;

/**
 * Tells a question's steps to standard error and its answer to standard output. Only when a turn
 * ends is it known to be the answer, so words stream to standard output only if that is a screen.
 */
public final class Narrator implements Listener {
  private static final int INDENT = 4;

  private final PrintWriter output;
  private final PrintWriter error;
  private final Reporter reporter;
  private final Approver approver;
  private final boolean bare;
  private final boolean answerStreams;
  private final StringBuilder streamed = new StringBuilder();
  private String lastTurn = "";

  /** A bare answer is SQL, with nothing else on standard output. */
  public Narrator(
      PrintWriter output,
      PrintWriter error,
      Reporter reporter,
      Approver approver,
      boolean onScreen,
      boolean bare) {
    this.output = output;
    this.error = error;
    this.reporter = reporter;
    this.approver = approver;
    this.bare = bare;
    this.answerStreams = onScreen && !bare;
  }

  @Override
  public synchronized void words(String words) {
    streamed.append(words);
    write(answerStreams ? output : error, words);
  }

  @Override
  public void progress(Progress.Step step) {
    reporter.progressed(
        new dev.tufa.Progress(
            step.task(), step.done(), step.total(), step.unit().name().toLowerCase(Locale.ROOT)));
  }

  @Override
  public synchronized void event(Logged logged) {
    reporter.executed();
    Event event = logged.event();
    if (event instanceof Event.Turn turn) {
      lastTurn = turn.text();
      words(lastTurn.startsWith(streamed.toString()) ? lastTurn.substring(streamed.length()) : "");
    }
    if (!streamed.isEmpty() && streamed.charAt(streamed.length() - 1) != '\n') {
      words("\n");
    }
    streamed.setLength(0);
    tell(event);
  }

  private void tell(Event event) {
    if (event instanceof Event.Recalled recalled) {
      recalled.memories().forEach(memory -> step("recalled", memory.text()));
    } else if (event instanceof Event.Held held) {
      approver.consider(held);
    } else if (event instanceof Event.Started started) {
      step(started.tool(), started.shown());
    } else if (event instanceof Event.Result result) {
      if (bare && !result.tool().equals("catalog")) {
        // A statement that is only checked never starts, so nothing has shown it yet.
        step("check", result.outcome().sql());
      }
      report(result.outcome());
    } else if (event instanceof Event.Compacted) {
      step("summary", "The earlier turns are summarised, to make room.");
    } else if (event instanceof Event.Answered answered) {
      answer(answered);
    } else if (event instanceof Event.Failed failed) {
      write(error, evidence(failed.evidence()) + "Error: " + failed.message() + "\n");
    }
  }

  private void step(String name, String detail) {
    write(error, "> " + name + "\n" + detail.indent(INDENT));
  }

  private void report(Outcome outcome) {
    String line = outcome.failed() ? "Failed: " + outcome.error() : size(outcome) + outcome.cost();
    write(error, line.indent(2));
    outcome.warnings().forEach(reporter::warn);
    if (outcome.chart() != null) {
      write(output, TextChart.of(outcome.chart()) + "\n");
    }
  }

  /** Names a kept result too, since later steps read it by that name. */
  private static String size(Outcome outcome) {
    Preview preview = outcome.preview();
    if (preview == null || preview.columns().isEmpty()) {
      return "";
    }
    String kept = preview.table().isEmpty() ? "" : ", kept as " + preview.table();
    return Figures.count(preview.rowCount(), "row") + kept + " | ";
  }

  private void answer(Event.Answered answered) {
    if (!answerStreams || !answered.text().equals(lastTurn)) {
      write(output, answered.text().strip() + "\n");
    }
    if (bare) {
      write(error, "Not run. Cost: " + answered.evidence().line() + "\n");
    } else {
      write(output, evidence(answered.evidence()));
    }
  }

  private static String evidence(Evidence evidence) {
    var text = new StringBuilder("\n");
    for (Evidence.Statement statement : evidence.statements()) {
      text.append("SQL:\n").append(statement.sql().indent(INDENT));
      text.append(statement.cost().indent(2));
      statement.warnings().forEach(warning -> text.append(("Warning: " + warning).indent(2)));
    }
    if (evidence.statements().isEmpty()) {
      text.append("No SQL was run.\n");
    }
    evidence.promises().forEach(promise -> text.append("Promise: ").append(promise).append('\n'));
    return text + "Cost: " + evidence.line() + "\n";
  }

  private static void write(PrintWriter writer, String text) {
    writer.print(Text.harmless(text));
    writer.flush();
  }
}

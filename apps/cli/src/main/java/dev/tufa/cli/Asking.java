package dev.tufa.cli;

import dev.tufa.agent.Agent;
import dev.tufa.agent.conversation.Conversation;
import dev.tufa.agent.event.Approval;
import dev.tufa.agent.event.Event;
import dev.tufa.cli.ask.Approver;
import dev.tufa.cli.ask.Narrator;
import dev.tufa.cli.terminal.Reporter;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Settings;
import java.io.PrintWriter;
import java.util.Optional;
import picocli.CommandLine;

/** One run of {@code tufa ask}. It is apart, so that other commands load none of the agent. */
record Asking(
    Surroundings surroundings,
    ConnectionOptions options,
    boolean continued,
    Approval approval,
    boolean sqlOnly) {
  int run() {
    Optional<Event.Asked> question =
        options.takeQuestion().map(text -> new Event.Asked(text, approval, sqlOnly));
    ConnectionOptions.Chosen chosen = options.chosen();
    Settings settings = chosen.resolve(surroundings.environment());
    check(question.isPresent(), !chosen.places().isEmpty() || !settings.sources().isEmpty());
    var output = new PrintWriter(surroundings.output());
    try (var interruption = new Interruption();
        var reporter = new Reporter(surroundings.error(), surroundings.errorColumns());
        Agent agent = Agent.open(chosen.places(), settings, surroundings.environment())) {
      var unusedUnlessRefused = agent.model();
      Conversation conversation = continued ? latest(agent) : agent.start();
      interruption.cancels(conversation::stop);
      var approver =
          surroundings.interactive()
              ? Approver.asking(conversation, surroundings.input(), output)
              : Approver.absent(conversation, surroundings.error());
      boolean onScreen = surroundings.outputColumns() > 0;
      boolean bare = question.isPresent() ? sqlOnly : lastAskedForSql(conversation);
      var narrator = new Narrator(output, surroundings.error(), reporter, approver, onScreen, bare);
      Event.Ending ending =
          question
              .map(asked -> conversation.ask(asked, narrator))
              .or(() -> conversation.resume(narrator))
              .orElseThrow(() -> mistake("The latest conversation has ended. Add a question."));
      if (output.checkError()) {
        throw new TufaException(
            ErrorCode.DATA, "The answer could not be written. It is in the table tufa.events.");
      }
      return ending instanceof Event.Answered ? CommandLine.ExitCode.OK : Main.FAILED;
    }
  }

  private void check(boolean hasQuestion, boolean hasSources) {
    if (!hasSources || (!hasQuestion && !continued)) {
      throw mistake(
          "Give the sources and then the question, as in: tufa ask examples/data 'How many tickets are there?'");
    } else if (!hasQuestion && (sqlOnly || approval != Approval.CHANGES)) {
      throw mistake(
          "An interrupted question keeps its own --sql and --approve. Leave them out, or ask anew.");
    } else if (approval == Approval.ALWAYS && !surroundings.interactive()) {
      throw mistake("--approve always needs a terminal to ask on. Run it in one, or leave it out.");
    }
  }

  private static Conversation latest(Agent agent) {
    return agent.conversations().stream()
        .findFirst()
        .flatMap(heading -> agent.find(heading.id()))
        .orElseThrow(
            () ->
                mistake(
                    "The store has no conversation about these sources. Name the same ones as before, or leave out --continue."));
  }

  private static boolean lastAskedForSql(Conversation conversation) {
    boolean sqlOnly = false;
    for (var logged : conversation.events(0)) {
      sqlOnly = logged.event() instanceof Event.Asked asked ? asked.sqlOnly() : sqlOnly;
    }
    return sqlOnly;
  }

  private static TufaException mistake(String message) {
    return new TufaException(ErrorCode.INVALID_QUERY, message);
  }
}

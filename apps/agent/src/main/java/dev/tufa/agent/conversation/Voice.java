package dev.tufa.agent.conversation;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.stream.Collectors.toCollection;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.tufa.agent.event.Event;
import dev.tufa.agent.event.ToolCall;
import dev.tufa.core.meter.Bill;
import dev.tufa.cost.Tokens;
import dev.tufa.models.talk.Speaker;
import dev.tufa.models.talk.Speech;
import dev.tufa.models.talk.TooLong;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Has the model take its turns and write its summaries, each within the budget and its time. */
final class Voice {
  /** A summary is tried on a transcript of half the length, so many times in all. */
  private static final int SUMMARY_TRIES = 4;

  private final Speaker speaker;
  private final Limits limits;
  private final Purse purse;
  private final Journal journal;
  private final Control control;

  Voice(Speaker speaker, Limits limits, Purse purse, Journal journal, Control control) {
    this.speaker = speaker;
    this.limits = limits;
    this.purse = purse;
    this.journal = journal;
    this.control = control;
  }

  /** Logs the next turn, or else a summary that makes room for it. */
  void advance(String system, List<ToolSpecification> tools, Consumer<String> words) {
    var history = new History(journal.events());
    long tokens = history.tokens(Tokens.of(system) + Tokens.of(tools.toString()));
    // The rest of the model's own context is left for its reply.
    long most = Math.min(limits.context(), speaker.contextTokens() / 4L * 3);
    if (tokens > most && compact(history, most)) {
      return;
    }
    List<ChatMessage> messages = new ArrayList<>(List.of(SystemMessage.from(system)));
    messages.addAll(history.messages());
    try {
      speak(messages, tools, tokens, words, this::turn);
    } catch (TooLong e) {
      if (!compact(history, Math.min(most, tokens))) {
        throw tooLong();
      }
    }
  }

  private boolean compact(History history, long most) {
    Optional<Compaction> found = Compaction.of(history, most / 4);
    if (found.isEmpty()) {
      return false;
    }
    long room = most;
    for (int tries = 0; tries < SUMMARY_TRIES; tries++) {
      String transcript = found.get().transcript(room);
      try {
        speak(
            List.of(SystemMessage.from(Prompts.SUMMARY), UserMessage.from(transcript)),
            List.of(),
            Tokens.of(Prompts.SUMMARY) + (long) Tokens.of(transcript),
            words -> {},
            (speech, bill) ->
                new Event.Compacted(
                    summary(speech, found.get(), most), found.get().through(), bill));
        return true;
      } catch (TooLong e) {
        room = Tokens.of(transcript) / 2;
      }
    }
    throw tooLong();
  }

  /** If the model wrote nothing or was cut off, the transcript in short loses less. */
  private static String summary(Speech speech, Compaction compaction, long most) {
    String text = nullToEmpty(speech.message().text());
    return text.isBlank() || speech.cutOff() ? compaction.transcript(most / 4) : text;
  }

  private void speak(
      List<ChatMessage> messages,
      List<ToolSpecification> tools,
      long tokens,
      Consumer<String> words,
      BiFunction<Speech, Bill, Event> event) {
    purse.checkAffords(journal.state().evidence().bill(), tokens);
    control.within(
        limits.turn(),
        "The model's reply",
        cancellation -> speaker.speak(messages, tools, words, cancellation),
        speech -> {
          Bill bill = purse.bill(speech.usage());
          try {
            journal.append(event.apply(speech, bill));
          } finally {
            purse.charge(bill);
          }
        });
  }

  private Event turn(Speech speech, Bill bill) {
    AiMessage message = speech.message();
    // Decisions and results name calls by id, and some servers number each turn's calls anew.
    Set<String> taken =
        State.all(journal.events(), Event.Turn.class)
            .flatMap(turn -> turn.calls().stream())
            .map(ToolCall::id)
            .collect(toCollection(HashSet::new));
    List<ToolCall> calls = new ArrayList<>();
    for (ToolExecutionRequest request : message.toolExecutionRequests()) {
      String id = nullToEmpty(request.id());
      for (int number = taken.size() + 1; id.isBlank() || !taken.add(id); number++) {
        id = "call_" + number;
      }
      calls.add(new ToolCall(id, nullToEmpty(request.name()), nullToEmpty(request.arguments())));
    }
    return new Event.Turn(
        nullToEmpty(message.text()),
        calls,
        speech.cutOff(),
        bill,
        speech.usage().total(),
        nullToEmpty(message.thinking()),
        message.attributes());
  }

  private static Halt tooLong() {
    return new Halt(
        Event.Cause.ERROR,
        "The conversation is more than the model takes, even in summary. Ask a shorter question in a new conversation, or give the model a larger context.");
  }
}

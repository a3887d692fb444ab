package dev.tufa.agent;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.tufa.agent.event.Events;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.models.talk.Speaker;
import dev.tufa.models.talk.Speech;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * A model that takes its turns from a script. Like a real provider, it refuses a history in which a
 * call and its result are not paired.
 *
 * <pre>{@code
 * new ScriptedSpeaker().then(query("SELECT 1"), say("It is 1."))
 * }</pre>
 */
public final class ScriptedSpeaker implements Speaker {
  /** What a turn costs, unless its script says otherwise. */
  public static final Usage USAGE = new Usage(100, 10);

  private final Queue<Turn> script = new ConcurrentLinkedQueue<>();
  private final List<Heard> heard = new CopyOnWriteArrayList<>();
  private volatile Turn otherwise =
      unused -> {
        throw new AssertionError("The script has no more turns.");
      };

  /** One request. A request for a summary has no tools. */
  public record Heard(
      List<ChatMessage> history, List<ToolSpecification> tools, Cancellation cancellation) {
    /** The text of the last user's message or tool result. */
    public String last() {
      ChatMessage last = history.get(history.size() - 1);
      return last instanceof UserMessage user
          ? user.singleText()
          : ((ToolExecutionResultMessage) last).text();
    }

    public List<String> fromUser() {
      return history.stream()
          .filter(UserMessage.class::isInstance)
          .map(message -> ((UserMessage) message).singleText())
          .toList();
    }

    public boolean afterResult() {
      return history.get(history.size() - 1) instanceof ToolExecutionResultMessage;
    }
  }

  /** Replies to one request. */
  @FunctionalInterface
  public interface Turn {
    Speech reply(Heard heard);
  }

  /** Adds turns, each of which is taken once. */
  public ScriptedSpeaker then(Turn... turns) {
    script.addAll(Arrays.asList(turns));
    return this;
  }

  /** Replies so whenever the script is empty. */
  public ScriptedSpeaker otherwise(Turn turn) {
    otherwise = turn;
    return this;
  }

  public List<Heard> heard() {
    return List.copyOf(heard);
  }

  public static Turn say(String text) {
    return unused -> new Speech(AiMessage.from(text), USAGE, false);
  }

  public static Turn query(String sql) {
    return call("query", Map.of("sql", sql));
  }

  public static Turn change(String sql) {
    return call("change", Map.of("sql", sql));
  }

  public static Turn call(String tool, Map<String, String> arguments) {
    return call(tool, Events.quoted(arguments));
  }

  /** Every such call has the same id, as with some real servers. */
  public static Turn call(String tool, String arguments) {
    var request = ToolExecutionRequest.builder().id("call").name(tool).arguments(arguments).build();
    return unused -> new Speech(AiMessage.from(request), USAGE, false);
  }

  /** Runs the action, and then says nothing until it is cancelled. */
  public static Turn hang(Runnable action) {
    return request -> {
      var cancelled = new CompletableFuture<Void>();
      try (var unused = request.cancellation().onCancel(() -> cancelled.complete(null))) {
        action.run();
        cancelled.join();
      }
      throw Cancellation.exception();
    };
  }

  @Override
  public Llm.Profile profile() {
    return new Llm.Profile("scripted", "scripted", false, 1, 1, 1_000, 0, 1);
  }

  @Override
  public Speech speak(
      List<ChatMessage> history,
      List<ToolSpecification> tools,
      Consumer<String> words,
      Cancellation cancellation) {
    checkPairs(history);
    var request = new Heard(List.copyOf(history), List.copyOf(tools), cancellation);
    heard.add(request);
    Turn next = script.poll();
    Speech speech = (next == null ? otherwise : next).reply(request);
    if (speech.message().text() != null) {
      Arrays.stream(speech.message().text().split("(?<= )")).forEach(words);
    }
    return speech;
  }

  private static void checkPairs(List<ChatMessage> history) {
    Queue<String> open = new ArrayDeque<>();
    for (ChatMessage message : history) {
      boolean paired =
          message instanceof ToolExecutionResultMessage result
              ? result.id().equals(open.poll())
              : open.isEmpty();
      if (!paired) {
        throw new AssertionError("A call and its result are not paired: " + history);
      } else if (message instanceof AiMessage said) {
        said.toolExecutionRequests().forEach(call -> open.add(call.id()));
      }
    }
    if (!open.isEmpty()) {
      throw new AssertionError("A call has no result: " + history);
    }
  }
}

package dev.tufa.models.hosted;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableSet;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm.Reply;
import dev.tufa.core.model.Llm.Request;
import dev.tufa.core.question.Answer;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;

/** Puts a request to a hosted model, and makes answers or a failure of whatever comes back. */
final class Chat {
  /** The characters of a garbled reply that are taken to be billed: a usual limit on output. */
  private static final int LONGEST_BILLED = 4 * Dialect.OUTPUT_TOKENS;

  static final ImmutableSet<String> NORMAL_ENDINGS =
      ImmutableSet.of("", "stop", "end_turn", "stop_sequence", "eos", "eos_token");
  static final ImmutableSet<String> CUT_OFF_ENDINGS =
      ImmutableSet.of("length", "max_tokens", "model_context_window_exceeded");

  private final Endpoint endpoint;
  private final Sender sender;
  private final Dialect dialect;

  /** Shrinks as the server turns options down. */
  private final Set<Option> accepted =
      new CopyOnWriteArraySet<>(EnumSet.of(Option.TEMPERATURE, Option.SCHEMA, Option.OUTPUT_LIMIT));

  Chat(Endpoint endpoint, Sender sender) {
    this.endpoint = endpoint;
    this.sender = sender;
    this.dialect = Dialect.valueOf(endpoint.name().provider().name());
  }

  /** A response, and the model's text in it; empty if it has none. */
  private record Outcome(Response response, String text) {}

  Reply ask(Request request) throws InterruptedException {
    Task task = Task.of(request.question());
    Prompt prompt = Prompt.of(request);
    Set<Option> options = new LinkedHashSet<>(accepted);
    while (true) {
      Outcome outcome = send(request, prompt, options, task.outputTokens());
      List<Option> blamed =
          options.stream().filter(option -> option.isBlamedBy(outcome.response())).toList();
      if (blamed.isEmpty()) {
        return reply(request, prompt, outcome);
      }
      blamed.forEach(options::remove);
      // A prompt that leaves no room for the output limit says nothing about the next prompt.
      if (outcome.response().kind() != Response.Kind.TOO_LONG) {
        accepted.removeAll(blamed);
      }
    }
  }

  private Outcome send(Request request, Prompt prompt, Set<Option> options, int room)
      throws InterruptedException {
    var chat = prompt.toChat();
    if (options.contains(Option.SCHEMA)) {
      chat.responseFormat(ReplySchema.of(request, boundsLists()));
    }
    var exchange = new Exchange(sender);
    String text = null;
    try {
      text = dialect.model(endpoint, exchange, options, room).chat(chat.build()).aiMessage().text();
    } catch (RuntimeException e) {
      // LangChain4j throws for faults, refusals and replies with no text. The response says which.
      if (exchange.response().isEmpty()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        throw e;
      }
    }
    return new Outcome(exchange.response().orElseThrow(), Objects.requireNonNullElse(text, ""));
  }

  /**
   * Small local models stop early or run on unless the schema fixes the lists' lengths. The
   * providers' own do neither, and would reject that or compile a schema for each length.
   */
  private boolean boundsLists() {
    return dialect == Dialect.OLLAMA || (dialect == Dialect.OPENAI && !endpoint.isProvidersOwn());
  }

  private Reply reply(Request request, Prompt prompt, Outcome outcome) {
    Response response = outcome.response();
    if (response.kind() == Response.Kind.REJECTED && !prompt.images().isEmpty()) {
      // It may be this image alone that the provider does not take.
      return unbilled(
          request,
          "the provider refused the image (%s); check that the model has vision",
          response);
    }
    return switch (response.kind()) {
      case REPLY ->
          new Reply(
              answers(request, prompt, outcome),
              prompt.billed(dialect.usage(response.json()), outcome.text()));
      case GARBLED ->
          new Reply(
              ReplyReader.allFailed(request, "the reply was cut off or garbled"),
              prompt.billed(Usage.NONE, Ascii.truncate(response.body(), LONGEST_BILLED, "")));
      case TOO_LONG ->
          unbilled(
              request,
              "the text is too long for the model (%s); shorten it, or choose a model with a longer context",
              response);
      case FILTERED ->
          unbilled(request, "the provider's content filter blocked the request (%s)", response);
      default -> throw Failures.fatal(endpoint, response);
    };
  }

  private Reply unbilled(Request request, String reason, Response response) {
    String worded = reason.replace("%s", endpoint.quote(response.complaint()));
    return new Reply(ReplyReader.allRefused(request, worded), Usage.NONE);
  }

  private List<Answer> answers(Request request, Prompt prompt, Outcome outcome) {
    String ending = dialect.ending(outcome.response().json()).toLowerCase(Locale.ROOT);
    if (NORMAL_ENDINGS.contains(ending)) {
      return new ReplyReader(request, endpoint::quote)
          .read(outcome.text()).stream().map(answer -> withoutKey(answer, prompt)).toList();
    }
    String quoted = " (" + endpoint.quote(ending) + ")";
    return CUT_OFF_ENDINGS.contains(ending)
        ? ReplyReader.allFailed(request, "the reply was cut off" + quoted)
        : ReplyReader.allRefused(request, "the model or its provider refused to answer" + quoted);
  }

  /** An answer is shown and stored, which a key never is. */
  private Answer withoutKey(Answer answer, Prompt prompt) {
    return answer instanceof Answer.Value value && endpoint.isEchoedIn(value.text(), prompt.user())
        ? new Answer.Failed("the answer held the endpoint's key or a part of its address", true)
        : answer;
  }
}

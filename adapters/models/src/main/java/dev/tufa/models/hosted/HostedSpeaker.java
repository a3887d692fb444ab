package dev.tufa.models.hosted;

import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.ChatMessage;
import dev.tufa.core.Cancellation;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.RateLimited;
import dev.tufa.models.talk.Speaker;
import dev.tufa.models.talk.Speech;
import dev.tufa.models.talk.TooLong;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Takes an agent's turns from a hosted model. */
final class HostedSpeaker implements Speaker {
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(2);

  private final Llm.Profile profile;
  private final Endpoint endpoint;
  private final Transport transport;
  private final Patience patience;
  private final Dialect dialect;

  /** Shrinks as the server turns options down. The temperature is the model's own. */
  private final Set<Option> accepted =
      new CopyOnWriteArraySet<>(
          EnumSet.of(Option.OUTPUT_LIMIT, Option.STREAM_USAGE, Option.STREAM, Option.REASONING));

  HostedSpeaker(Llm.Profile profile, Endpoint endpoint, Transport transport, Patience patience) {
    this.profile = profile;
    this.endpoint = endpoint;
    this.transport = transport;
    this.patience = patience;
    this.dialect = Dialect.valueOf(endpoint.name().provider().name());
  }

  @Override
  public Llm.Profile profile() {
    return profile;
  }

  @Override
  public int contextTokens() {
    return dialect == Dialect.OLLAMA ? OllamaWire.CONTEXT_TOKENS : Integer.MAX_VALUE;
  }

  @Override
  public Speech speak(
      List<ChatMessage> history,
      List<ToolSpecification> tools,
      Consumer<String> words,
      Cancellation cancellation) {
    cancellation.check();
    endpoint.checkKey();
    try (var unused = new Interrupter(cancellation)) {
      return converse(history, tools, words);
    }
  }

  private Speech converse(
      List<ChatMessage> history, List<ToolSpecification> tools, Consumer<String> words) {
    Set<Option> options = new LinkedHashSet<>(accepted);
    TurnRequest request = TurnRequest.of(endpoint, dialect, options, history, tools);
    UnaryOperator<String> hiding = text -> endpoint.withoutEchoes(text, request.body());
    var speeches = new Speeches(endpoint, history, hiding);
    var hearing =
        new Hearing(Wire.of(dialect), patience.reply(), text -> words.accept(hiding.apply(text)));
    Response response;
    try {
      response = post(request, hearing);
      while (dropBlamed(options, response)) {
        response = post(TurnRequest.of(endpoint, dialect, options, history, tools), hearing);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      if (hearing.billed().total() == 0) {
        throw Cancellation.exception();
      }
      // The provider bills a turn that it began, so the caller must hear of it.
      return speeches.of(hearing.draft(), hearing.billed());
    }
    return switch (response.kind()) {
      case REPLY -> speeches.of(hearing.draft(), hearing.billed());
      case TOO_LONG ->
          throw new TooLong(
              "The conversation is too long for %s (%s)."
                  .formatted(endpoint.name(), endpoint.quote(response.complaint())));
      default -> throw Failures.fatal(endpoint, response);
    };
  }

  private boolean dropBlamed(Set<Option> options, Response response) {
    List<Option> blamed = options.stream().filter(option -> option.isBlamedBy(response)).toList();
    // A history that leaves no room for the output limit says nothing about the next history.
    if (response.kind() != Response.Kind.TOO_LONG) {
      accepted.removeAll(blamed);
    }
    return options.removeAll(blamed);
  }

  private Response post(TurnRequest turn, Hearing hearing) throws InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return transport.post(
            turn.url(),
            turn.headers(),
            turn.body(),
            (client, request) -> hearing.attempt(client, request, turn.body()));
      } catch (RateLimited refusal) {
        Duration own = Transport.backOff(attempt);
        Duration pause = refusal.retryAfter().filter(asked -> asked.compareTo(own) > 0).orElse(own);
        if (attempt == Transport.MOST_ATTEMPTS || pause.compareTo(LONGEST_PAUSE) > 0) {
          throw refusal.lasting();
        }
        patience.sleeper().sleep(pause);
      }
    }
  }
}

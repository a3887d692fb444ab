package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.CharMatcher;
import dev.tufa.core.meter.Usage;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Reads the replies to one turn's attempts, and passes the words on as they come. Words cannot be
 * taken back, so a reply that breaks off after some were passed on is not asked for again.
 */
final class Hearing {
  /** What no key has, so that none is passed on in two halves. */
  private static final CharMatcher BETWEEN_WORDS = CharMatcher.inRange('!', '~').negate();

  private final Wire wire;
  private final Duration silence;
  private final Consumer<String> words;
  private Draft draft = new Draft();
  private Usage billed = Usage.NONE;
  private int passedOn;
  private boolean begun;

  Hearing(Wire wire, Duration silence, Consumer<String> words) {
    this.wire = wire;
    this.silence = silence;
    this.words = words;
  }

  Draft draft() {
    return draft;
  }

  /** The tokens of every attempt that the model began to answer. */
  Usage billed() {
    return billed;
  }

  Response attempt(HttpClient client, HttpRequest request, String body)
      throws IOException, InterruptedException {
    draft = new Draft();
    begun = false;
    try (var lines = new Lines(client, request, silence)) {
      try {
        Response response = read(lines);
        if (response.kind() == Response.Kind.REPLY) {
          passOn(draft.text.length());
          return response;
        } else if (passedOn == 0) {
          return response;
        }
      } catch (IOException e) {
        if (passedOn == 0 && draft.ending.isEmpty()) {
          throw e;
        }
      }
      passOn(draft.text.length());
      return replied(lines);
    } finally {
      billed = begun ? billed.plus(draft.billed(body)) : billed;
    }
  }

  private Response read(Lines lines) throws IOException, InterruptedException {
    var other = new StringBuilder();
    for (Optional<String> line = lines.next(); line.isPresent(); line = lines.next()) {
      boolean framed = line.get().startsWith("data:");
      String data = line.get().substring(framed ? "data:".length() : 0).strip();
      boolean streaming =
          lines.head().statusCode() == 200 && (framed || line.get().startsWith("{"));
      JsonNode event = Json.read(streaming ? data : "");
      if (event.hasNonNull("error")) {
        return Response.of(200, lines.head().headers(), data);
      } else if (event.isObject()) {
        take(event);
      } else if (framed && data.equals("[DONE]")) {
        draft.end("stop");
      } else if (framed && !data.isEmpty()) {
        throw new IOException("An event of the stream is garbled.");
      } else {
        other.append(line.get()).append('\n');
      }
    }
    if (!begun) {
      // A fault, or a server that does not stream.
      var whole = Response.of(lines.head().statusCode(), lines.head().headers(), other.toString());
      if (whole.kind() == Response.Kind.REPLY) {
        take(whole.json());
      } else if (whole.kind() != Response.Kind.GARBLED) {
        return whole;
      }
    }
    if (draft.ending.isEmpty()) {
      throw new IOException("The reply broke off.");
    }
    return replied(lines);
  }

  private void take(JsonNode event) {
    begun = true;
    wire.read(event, draft);
    passOn(passedOn + BETWEEN_WORDS.lastIndexIn(draft.text.substring(passedOn)) + 1);
  }

  private void passOn(int end) {
    if (end > passedOn) {
      words.accept(draft.text.substring(passedOn, end));
      passedOn = end;
    }
  }

  private static Response replied(Lines lines) {
    return Response.of(200, lines.head().headers(), "{}");
  }
}

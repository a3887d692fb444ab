package dev.tufa.models.hosted;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpHeaders;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What an endpoint sent back, and what it means whichever provider wrote it. */
record Response(int status, HttpHeaders headers, String body, JsonNode json) {
  private static final Pattern SPENT_QUOTA =
      pattern(
          "insufficient_quota|billing_hard_limit|credit balance|usage limits|\"quotaId\":\\s*\"[^\"]*PerDay");
  private static final Pattern BAD_KEY = pattern("API_KEY_INVALID|API key (not valid|expired)");
  private static final Pattern TOO_LONG =
      pattern(
          "context[ _](length|size|window|limit)|(prompt|input|string) (is )?too long|request too large|exceeds the maximum number of tokens");
  private static final Pattern NO_TOOLS =
      pattern(
          "(not|n't|that) support (tool|function)|(tools?|tool use|(tool|function) calling)'? (is|are) not (supported|enabled)|(unsupported parameter|unrecognized request argument supplied): '?tools|requires --(jinja|enable-auto-tool-choice)");
  private static final Pattern FILTERED = pattern("content_filter|content_policy|invalid_prompt");
  private static final Pattern SECONDS = Pattern.compile("(\\d{1,9}(\\.\\d{1,9})?)s?");

  /** What a response calls for. */
  enum Kind {
    REPLY,
    /** The start of a reply, or one that has two readings. It may have been billed. */
    GARBLED,
    /** Worth sending again as it is. */
    PASSING_FAULT,
    TOO_LONG,
    FILTERED,
    NO_TOOLS,
    BAD_KEY,
    SPENT_QUOTA,
    NOT_FOUND,
    /** A redirect, a web page or the like. */
    NOT_A_MODEL,
    REJECTED
  }

  static Response of(int status, HttpHeaders headers, String body) {
    JsonNode json = Json.read(body);
    // Gateways that have begun a 200 put the status of a later failure in its body.
    boolean failedLate = status == 200 && json.hasNonNull("error");
    int late = Json.wholeNumber(json.at("/error/code")).filter(code -> code >= 400).orElse(502);
    return new Response(failedLate ? late : status, headers, body, json);
  }

  Kind kind() {
    if (status == 200 && json.isMissingNode() && body.stripLeading().startsWith("{")) {
      return Kind.GARBLED;
    } else if (status < 400) {
      return status == 200 && json.isObject() ? Kind.REPLY : Kind.NOT_A_MODEL;
    } else if (status == 402 || mentions(SPENT_QUOTA)) {
      return Kind.SPENT_QUOTA;
    } else if (status == 401 || status == 403 || mentions(BAD_KEY)) {
      return Kind.BAD_KEY;
    } else if (status == 413 || mentions(TOO_LONG)) {
      return Kind.TOO_LONG;
    } else if (mentions(NO_TOOLS)) {
      return Kind.NO_TOOLS;
    } else if (status == 408 || status == 409 || status == 429 || status >= 500) {
      return Kind.PASSING_FAULT;
    } else if (mentions(FILTERED)) {
      return Kind.FILTERED;
    }
    return status == 404 ? Kind.NOT_FOUND : Kind.REJECTED;
  }

  boolean mentions(Pattern words) {
    return words.matcher(body).find();
  }

  /** The status and the server's own words, which may hold a key. */
  String complaint() {
    return Stream.of("/error/message", "/error", "/message", "/detail")
        .map(json::at)
        .filter(JsonNode::isTextual)
        .findFirst()
        .map(words -> "HTTP " + status + ": " + words.asText())
        .orElse("HTTP " + status);
  }

  /** How long the server asked us to wait. Gemini says so in the body. */
  Optional<Duration> retryAfter(Clock clock) {
    Optional<String> header = headers.firstValue("Retry-After");
    return header
        .or(() -> Optional.ofNullable(json.findPath("retryDelay").textValue()))
        .flatMap(wait -> readWait(wait.strip(), clock));
  }

  private static Optional<Duration> readWait(String wait, Clock clock) {
    Matcher seconds = SECONDS.matcher(wait);
    if (seconds.matches()) {
      return Optional.of(Duration.parse("PT" + seconds.group(1) + "S"));
    }
    try {
      Instant date = DateTimeFormatter.RFC_1123_DATE_TIME.parse(wait, Instant::from);
      return Optional.of(Duration.between(clock.instant(), date));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private static Pattern pattern(String words) {
    return Pattern.compile(words, Pattern.CASE_INSENSITIVE);
  }
}

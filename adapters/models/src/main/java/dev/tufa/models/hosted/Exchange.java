package dev.tufa.models.hosted;

import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.tufa.core.Cancellation;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP client that LangChain4j is given for one request. It keeps the response, because
 * LangChain4j drops the headers of a fault and the token counts of a refusal.
 */
final class Exchange implements HttpClient, HttpClientBuilder {
  private final Sender sender;
  private @Nullable Response response;

  Exchange(Sender sender) {
    this.sender = sender;
  }

  /** The response, if one came. */
  Optional<Response> response() {
    return Optional.ofNullable(response);
  }

  @Override
  public SuccessfulHttpResponse execute(HttpRequest request) {
    try {
      response = sender.post(request.url(), request.headers(), request.body());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Cancellation.exception();
    }
    if (response.kind() != Response.Kind.REPLY) {
      throw new IllegalStateException("HTTP " + response.status());
    }
    return SuccessfulHttpResponse.builder()
        .statusCode(response.status())
        .headers(response.headers().map())
        .body(response.body())
        .build();
  }

  @Override
  public void execute(
      HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
    throw new UnsupportedOperationException("Replies are not streamed.");
  }

  @Override
  public HttpClient build() {
    return this;
  }

  // The transport has time limits of its own, so LangChain4j's are ignored.

  @Override
  public @Nullable Duration connectTimeout() {
    return null;
  }

  @Override
  public HttpClientBuilder connectTimeout(Duration timeout) {
    return this;
  }

  @Override
  public @Nullable Duration readTimeout() {
    return null;
  }

  @Override
  public HttpClientBuilder readTimeout(Duration timeout) {
    return this;
  }
}

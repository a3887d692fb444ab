package dev.tufa.agent.web.http;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.sun.net.httpserver.HttpExchange;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.jdbc.remote.Reply;
import dev.tufa.jdbc.remote.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;

/** One request from the page. It is answered with one JSON value, or with lines of them. */
public final class Call {
  private static final int CHUNKED = 0;

  private final HttpExchange exchange;
  private final byte[] body;
  private boolean begun;

  Call(HttpExchange exchange, byte[] body) {
    this.exchange = exchange;
    this.body = body;
  }

  /** The body as a record, none of whose components may be missing or null. */
  public <T> T body(Class<T> type) throws IOException {
    T value =
        Wire.JSON
            .readerFor(type)
            .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .readValue(body);
    checkArgument(value != null, "its body must be a JSON object");
    return value;
  }

  /** A parameter of the address. */
  public Optional<String> parameter(String name) {
    return Splitter.on('&')
        .splitToStream(Strings.nullToEmpty(exchange.getRequestURI().getRawQuery()))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .findFirst();
  }

  /** Answers with this one value. */
  public void reply(Object value) throws IOException {
    reply(HttpURLConnection.HTTP_OK, value);
  }

  private void reply(int status, Object value) throws IOException {
    byte[] json = Wire.JSON.writeValueAsBytes(value);
    begin(status, "application/json", json.length);
    exchange.getResponseBody().write(json);
  }

  /** Sends the next line of a stream at once, from any thread. Throws once the page has gone. */
  public synchronized void send(Object value) throws IOException {
    byte[] json = Wire.JSON.writeValueAsBytes(value);
    OutputStream output = lines();
    output.write(json);
    output.write('\n');
    output.flush();
  }

  /** The stream, for lines that are JSON already. */
  public synchronized OutputStream lines() throws IOException {
    if (!begun) {
      begin(HttpURLConnection.HTTP_OK, "application/x-ndjson", CHUNKED);
    }
    return exchange.getResponseBody();
  }

  private synchronized void begin(int status, String type, long length) throws IOException {
    begun = true;
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, length);
  }

  /** A stream that has begun gets the failure as its last line. */
  synchronized void fail(TufaException failure) throws IOException {
    var fault = Map.of("fault", Reply.Failure.of(failure));
    if (begun) {
      send(fault);
    } else if (failure.code() == ErrorCode.INTERNAL) {
      reply(HttpURLConnection.HTTP_INTERNAL_ERROR, fault);
    } else {
      reply(HttpURLConnection.HTTP_BAD_REQUEST, fault);
    }
  }
}

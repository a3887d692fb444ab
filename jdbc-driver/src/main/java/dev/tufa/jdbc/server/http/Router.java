package dev.tufa.jdbc.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.tufa.jdbc.remote.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Hands each request to its route, and keeps the client waiting for as long as that takes. */
public final class Router implements HttpHandler {
  private static final int CHUNKED = 0;
  private static final int NO_BODY = -1;

  private final Map<String, Route> routes;
  private final ExecutorService threads;
  private final Duration pulse;

  public Router(Map<String, Route> routes, ExecutorService threads, Duration pulse) {
    this.routes = routes;
    this.threads = threads;
    this.pulse = pulse;
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    Route route = routes.get(exchange.getRequestURI().getPath());
    if (route == null) {
      refuse(exchange, HttpURLConnection.HTTP_NOT_FOUND, "The server has nothing at this path.");
      return;
    }
    if (!exchange.getRequestMethod().equals("POST")) {
      exchange.getResponseHeaders().set("Allow", "POST");
      refuse(
          exchange,
          HttpURLConnection.HTTP_BAD_METHOD,
          "This is a Tufa server. Connect with its JDBC driver, or with an Avatica client.");
      return;
    }
    byte[] request = exchange.getRequestBody().readNBytes(Wire.MOST_REQUEST_BYTES + 1);
    if (request.length > Wire.MOST_REQUEST_BYTES) {
      refuse(exchange, HttpURLConnection.HTTP_ENTITY_TOO_LARGE, Wire.TOO_LARGE);
      return;
    }
    Future<Route.Response> answer = threads.submit(() -> route.answer(request));
    try (exchange) {
      respond(exchange, route.format(request), answer);
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      // If the client has gone, this ends the waiting that keeps its statement alive.
      answer.cancel(true);
    }
  }

  /**
   * A slow answer is preceded by padding. That holds off the time-outs of clients and proxies, and
   * fails once the client has gone. Empty frames would not do: some clients take one for the end.
   */
  private void respond(HttpExchange exchange, Route.Format format, Future<Route.Response> answer)
      throws IOException, ExecutionException, InterruptedException {
    exchange.getResponseHeaders().set("Content-Type", format.contentType());
    OutputStream output = exchange.getResponseBody();
    for (boolean begun = false; ; begun = true) {
      try {
        Route.Response response = answer.get(pulse.toNanos(), TimeUnit.NANOSECONDS);
        if (!begun) {
          exchange.sendResponseHeaders(response.status(), response.body().length);
        }
        output.write(response.body());
        return;
      } catch (TimeoutException slow) {
        if (!begun) {
          exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, CHUNKED);
        }
        output.write(format.padding());
        output.flush();
      }
    }
  }

  public static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
    try (exchange) {
      byte[] body = (reason + "\n").getBytes(UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
      exchange.sendResponseHeaders(status, head ? NO_BODY : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }
}

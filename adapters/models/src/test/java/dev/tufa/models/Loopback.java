package dev.tufa.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A real HTTP server on the loopback address, which plays a script and records what it hears. */
public final class Loopback implements AutoCloseable {
  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Heard> heard = new CopyOnWriteArrayList<>();
  private volatile List<Step> script = List.of();

  /** A request; the names of its headers are in lower case. */
  public record Heard(String target, Map<String, String> headers, String body) {}

  /** What the server does with one request. */
  public interface Step {
    void play(HttpExchange exchange) throws IOException, InterruptedException;
  }

  public Loopback() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::serve);
    server.start();
  }

  /** One step for each request from now on; the last is repeated. */
  public void play(Step... steps) {
    heard.clear();
    script = List.of(steps);
  }

  public String url() {
    return "http://localhost:" + server.getAddress().getPort();
  }

  public List<Heard> heard() {
    return heard;
  }

  public static Step respond(int status, String body, String... headerNamesAndValues) {
    return exchange -> {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      for (int i = 0; i < headerNamesAndValues.length; i += 2) {
        exchange.getResponseHeaders().set(headerNamesAndValues[i], headerNamesAndValues[i + 1]);
      }
      byte[] bytes = body.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    };
  }

  /** Promises a body of the given length, sends only its start, and hangs up. */
  public static Step drop(String start, int length) {
    return exchange -> {
      exchange.sendResponseHeaders(200, length);
      exchange.getResponseBody().write(start.getBytes(UTF_8));
      exchange.getResponseBody().flush();
    };
  }

  /** Sends headers, runs the action, and then says nothing until the server is closed. */
  public static Step stall(Runnable action) {
    return exchange -> {
      drop("{", 1_000).play(exchange);
      action.run();
      new CountDownLatch(1).await();
    };
  }

  private void serve(HttpExchange exchange) throws IOException {
    Map<String, String> headers = new HashMap<>();
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) ->
                headers.put(name.toLowerCase(Locale.ROOT), String.join(", ", values)));
    String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    heard.add(new Heard(exchange.getRequestURI().toString(), headers, body));
    try {
      script.get(Math.min(heard.size(), script.size()) - 1).play(exchange);
      exchange.getResponseBody().close();
    } catch (InterruptedException serverClosed) {
      exchange.close();
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
    server.stop(0);
  }
}

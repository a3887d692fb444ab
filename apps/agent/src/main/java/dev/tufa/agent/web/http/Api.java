package dev.tufa.agent.web.http;

import com.google.common.base.Strings;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.tufa.jdbc.server.client.Faults;
import dev.tufa.jdbc.server.http.Router;
import java.io.IOException;
import java.net.HttpURLConnection;

/** The routes under {@code /api/}, which only the page's own scripts may call from a browser. */
public final class Api {
  private static final int MOST_REQUEST_BYTES = 2 << 20;

  private final Table<String, String, Endpoint> endpoints = HashBasedTable.create();

  /** Answers the requests to one path. What it throws goes to the page as an error. */
  @FunctionalInterface
  public interface Endpoint {
    void answer(Call call) throws IOException;
  }

  /** Adds a route that changes nothing. */
  public void get(String path, Endpoint endpoint) {
    endpoints.put(path, "GET", endpoint);
  }

  public void post(String path, Endpoint endpoint) {
    endpoints.put(path, "POST", endpoint);
  }

  public static boolean covers(HttpExchange exchange) {
    return exchange.getRequestURI().getPath().startsWith("/api/");
  }

  public void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String method = exchange.getRequestMethod();
    Headers headers = exchange.getRequestHeaders();
    Endpoint endpoint = endpoints.get(path, method);
    if (isFromAnotherSite(headers)) {
      Router.refuse(
          exchange,
          HttpURLConnection.HTTP_FORBIDDEN,
          "The server takes no requests from the pages of other sites.");
    } else if (!endpoints.containsRow(path)) {
      Router.refuse(
          exchange, HttpURLConnection.HTTP_NOT_FOUND, "The server has nothing at this path.");
    } else if (endpoint == null) {
      String allowed = String.join(", ", endpoints.row(path).keySet());
      exchange.getResponseHeaders().set("Allow", allowed);
      Router.refuse(
          exchange, HttpURLConnection.HTTP_BAD_METHOD, "This path takes " + allowed + ".");
    } else if (method.equals("POST") && !isJson(headers)) {
      Router.refuse(
          exchange, HttpURLConnection.HTTP_UNSUPPORTED_TYPE, "Send the body as application/json.");
    } else {
      call(endpoint, exchange);
    }
  }

  /** Browsers send no Origin with an image or a link, but they do say where it came from. */
  private static boolean isFromAnotherSite(Headers headers) {
    String site = headers.getFirst("Sec-Fetch-Site");
    return site != null && !site.equals("same-origin") && !site.equals("none");
  }

  /** A form of another site cannot send this type. */
  private static boolean isJson(Headers headers) {
    return Strings.nullToEmpty(headers.getFirst("Content-Type"))
        .matches("(?i)application/json *(;.*)?");
  }

  private static void call(Endpoint endpoint, HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(MOST_REQUEST_BYTES + 1);
    if (body.length > MOST_REQUEST_BYTES) {
      Router.refuse(
          exchange,
          HttpURLConnection.HTTP_ENTITY_TOO_LARGE,
          "A request from the page may have at most 2 MB. Give the server large data as a source.");
      return;
    }
    var call = new Call(exchange, body);
    try {
      endpoint.answer(call);
    } catch (IOException | RuntimeException | VirtualMachineError e) {
      call.fail(Faults.explain(e));
    }
  }
}

package dev.tufa.agent.web.http;

import com.google.common.collect.ImmutableMap;
import com.sun.net.httpserver.HttpExchange;
import dev.tufa.jdbc.server.http.Router;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The page's files, from the class path. */
public final class Assets {
  private static final String FOLDER = "/dev/tufa/agent/web/page";

  /** No dot but the ending's, so that no name leaves the folder. */
  private static final Pattern NAME = Pattern.compile("(?:/[\\w-]{1,40}){1,3}\\.(html|css|js|svg)");

  private static final ImmutableMap<String, String> TYPES =
      ImmutableMap.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private Assets() {}

  public static boolean covers(HttpExchange exchange) {
    return exchange.getRequestMethod().equals("GET") && name(exchange).matches();
  }

  private static Matcher name(HttpExchange exchange) {
    String path = exchange.getRequestURI().getPath();
    return NAME.matcher(path.equals("/") ? "/index.html" : path);
  }

  public static void send(HttpExchange exchange) throws IOException {
    Matcher name = name(exchange);
    try (InputStream file =
        name.matches() ? Assets.class.getResourceAsStream(FOLDER + name.group()) : null) {
      if (file == null) {
        Router.refuse(exchange, HttpURLConnection.HTTP_NOT_FOUND, "The page has no such file.");
        return;
      }
      byte[] content = file.readAllBytes();
      exchange
          .getResponseHeaders()
          .set("Content-Type", TYPES.get(name.group(1)) + "; charset=utf-8");
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, content.length);
      exchange.getResponseBody().write(content);
    }
  }
}

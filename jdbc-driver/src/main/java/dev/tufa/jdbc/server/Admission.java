package dev.tufa.jdbc.server;

import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.tufa.jdbc.server.http.Router;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.stream.Stream;

/**
 * Turns away strangers, and the pages of other sites in a user's browser, before a body is read.
 */
final class Admission extends Filter {
  private final Access access;

  Admission(Access access) {
    this.access = access;
  }

  @Override
  public void doFilter(HttpExchange exchange, Chain chain) throws IOException {
    Headers headers = exchange.getRequestHeaders();
    String host = Strings.nullToEmpty(headers.getFirst("Host"));
    String origin = headers.getFirst("Origin");
    String authorization = Strings.nullToEmpty(headers.getFirst("Authorization"));
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    if (!isOwn(host)) {
      Router.refuse(
          exchange,
          HttpURLConnection.HTTP_FORBIDDEN,
          "The server does not know itself by this host name. Use its address, or start it with --allow-host NAME.");
    } else if (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)) {
      Router.refuse(
          exchange,
          HttpURLConnection.HTTP_FORBIDDEN,
          "The server takes no requests from the pages of other sites.");
    } else if (access.token().filter(token -> !token.isIn(authorization)).isPresent()) {
      exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"Tufa\"");
      Router.refuse(
          exchange,
          HttpURLConnection.HTTP_UNAUTHORIZED,
          "The server's token is missing or wrong. Give it as the password, or as a Bearer token.");
    } else {
      chain.doFilter(exchange);
    }
  }

  /** Another site can point a name of its own at this server, but cannot pose as an address. */
  private boolean isOwn(String header) {
    try {
      String name = HostAndPort.fromString(header).getHost();
      return InetAddresses.isInetAddress(name)
          || Stream.concat(Stream.of("localhost", access.host()), access.names().stream())
              .anyMatch(name::equalsIgnoreCase);
    } catch (IllegalArgumentException malformed) {
      return false;
    }
  }

  @Override
  public String description() {
    return "Host, Origin and token";
  }
}

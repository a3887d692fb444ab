package dev.tufa.jdbc.server;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.server.client.Clients;
import java.util.List;
import java.util.Map;

/** More handlers on a server's port. They see only the requests that the server has admitted. */
public interface Annex extends HttpHandler, AutoCloseable {
  /** Whether the request is for this, and not for a driver's route. */
  boolean takes(HttpExchange exchange);

  @Override
  void close();

  /**
   * What a server gives its annex to work with.
   *
   * @param settings those of a remote client: read-only unless the server is writable, and with a
   *     budget that SQL can only lower
   */
  record Host(
      List<String> places, Settings settings, Map<String, String> environment, Clients clients) {
    /** The environment holds keys. */
    @Override
    public String toString() {
      return "Host";
    }
  }
}

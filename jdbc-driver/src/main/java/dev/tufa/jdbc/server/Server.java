package dev.tufa.jdbc.server;

import com.google.common.base.Ticker;
import com.google.common.net.HostAndPort;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import dev.tufa.core.settings.Settings;
import dev.tufa.jdbc.connection.Backend;
import dev.tufa.jdbc.connection.Gateway;
import dev.tufa.jdbc.remote.RemoteGateway;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.avatica.AvaticaRoute;
import dev.tufa.jdbc.server.client.Clients;
import dev.tufa.jdbc.server.client.Limits;
import dev.tufa.jdbc.server.http.Router;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Serves sources over HTTP, with one local connection for each client's. */
public final class Server implements AutoCloseable {
  private static final int MOST_SOCKETS = 1_024;

  static {
    // The JDK's server takes these only as properties of the process.
    Map.of(
            "jdk.httpserver.maxConnections",
            String.valueOf(MOST_SOCKETS),
            "sun.net.httpserver.maxReqTime",
            "60",
            "sun.net.httpserver.nodelay",
            "true")
        .forEach(System.getProperties()::putIfAbsent);
  }

  private final ThreadFactory daemons =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("tufa-server-%d").build();
  private final ExecutorService threads = Executors.newCachedThreadPool(daemons);
  private final ScheduledExecutorService sweeper =
      Executors.newSingleThreadScheduledExecutor(daemons);
  private final Access access;
  private final Gateway own;
  private final Clients clients;
  private final HttpServer http;
  private final List<Annex> annexes = new ArrayList<>();

  /** Starts a server. The settings are read as a local connection's are, over the environment's. */
  public static Server start(
      List<String> sources,
      Map<String, String> settings,
      Map<String, String> environment,
      Access access) {
    return start(sources, settings, environment, access, List.of());
  }

  /** Starts a server that has annexes, which it closes with itself. */
  public static Server start(
      List<String> sources,
      Map<String, String> settings,
      Map<String, String> environment,
      Access access,
      List<Function<Annex.Host, Annex>> annexes) {
    return new Server(sources, settings, environment, access, Limits.USUAL, annexes);
  }

  Server(
      List<String> sources,
      Map<String, String> given,
      Map<String, String> environment,
      Access access,
      Limits limits,
      List<Function<Annex.Host, Annex>> openers) {
    InetSocketAddress address = access.address();
    Settings settings =
        new Layers(environment)
            .resolve(List.copyOf(given.entrySet()))
            .forRemoteClient(access.writable());
    this.access = access;
    this.clients =
        new Clients(
            asked -> Backend.open(sources, granted(settings, asked), environment),
            limits,
            threads,
            Ticker.systemTicker());
    // Finds bad sources before any client does, and keeps what connections share loaded.
    this.own = Backend.open(sources, settings, environment);
    try {
      this.http = bind(address);
    } catch (IOException e) {
      own.close();
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The server cannot listen on %s, port %s (%s). Choose another with --host or --port."
              .formatted(access.host(), access.port(), e.getMessage()),
          e);
    }
    var routes = Map.of("/", new AvaticaRoute(clients), Wire.PATH, new DriverRoute(clients));
    var router = new Router(routes, threads, limits.pulse());
    var host = new Annex.Host(sources, settings, environment, clients);
    try {
      openers.forEach(opener -> annexes.add(opener.apply(host)));
    } catch (RuntimeException e) {
      close();
      throw e;
    }
    http.createContext("/", exchange -> handler(exchange, router).handle(exchange))
        .getFilters()
        .add(new Admission(access));
    http.setExecutor(threads);
    http.start();
    long period = limits.pulse().toNanos() / 3;
    var unused =
        sweeper.scheduleWithFixedDelay(clients::sweep, period, period, TimeUnit.NANOSECONDS);
  }

  private HttpHandler handler(HttpExchange exchange, Router router) {
    for (Annex annex : annexes) {
      if (annex.takes(exchange)) {
        return annex;
      }
    }
    return router;
  }

  /** A client's properties are trusted no more than its SQL. */
  private static Settings granted(Settings server, Map<String, String> asked) {
    Settings settings = server;
    for (Map.Entry<String, String> property : asked.entrySet()) {
      settings = settings.withFromSql(property.getKey(), property.getValue());
    }
    return settings;
  }

  private HttpServer bind(InetSocketAddress address) throws IOException {
    if (access.tls().isEmpty()) {
      return HttpServer.create(address, MOST_SOCKETS);
    }
    HttpsServer secure = HttpsServer.create(address, MOST_SOCKETS);
    secure.setHttpsConfigurator(new HttpsConfigurator(access.tls().get()));
    return secure;
  }

  /** Where Avatica's clients connect. */
  public String address() {
    return (access.tls().isPresent() ? "https://" : "http://")
        + HostAndPort.fromParts(access.host(), http.getAddress().getPort());
  }

  /** Where Tufa's driver connects. */
  public String url() {
    return "jdbc:tufa:" + RemoteGateway.PREFIX + address();
  }

  /** Whether tokens and rows can cross a network unencrypted. */
  public boolean exposed() {
    return access.tls().isEmpty() && !http.getAddress().getAddress().isLoopbackAddress();
  }

  /** Cancels the running statements, whose answers so far are kept. */
  @Override
  public void close() {
    sweeper.shutdownNow();
    try (own) {
      clients.close();
      annexes.forEach(Annex::close);
    } finally {
      http.stop(0);
      threads.shutdownNow();
    }
  }
}

package dev.tufa.cli;

import dev.tufa.agent.web.WebPage;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import dev.tufa.jdbc.remote.Tls;
import dev.tufa.jdbc.server.Access;
import dev.tufa.jdbc.server.Server;
import dev.tufa.jdbc.server.Token;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code tufa serve}: runs a server until the process is stopped. */
@Command(
    name = "serve",
    description = {
      "Serve the sources on a web page, and to JDBC and Avatica clients.",
      "Clients are read-only, and can choose no file or model. See docs/server.md."
    })
final class ServeCommand implements Callable<Integer> {
  private final Surroundings surroundings;

  @Mixin private ConnectionOptions options = new ConnectionOptions();

  @Option(
      names = "--host",
      order = 1,
      paramLabel = "ADDRESS",
      description = "Where to listen. Any but the default, this machine alone, needs a token.")
  private String host = "127.0.0.1";

  @Option(
      names = "--port",
      order = 2,
      paramLabel = "PORT",
      description = "8765 by default; 0 picks a free one.")
  private int port = 8765;

  @Option(
      names = "--token-file",
      order = 3,
      paramLabel = "FILE",
      description = "Holds the token that clients must give. TUFA_TOKEN may hold it instead.")
  private @Nullable Path tokenFile;

  @Option(
      names = "--keystore",
      order = 4,
      paramLabel = "FILE",
      description =
          "Serve HTTPS with this PKCS #12 file, whose password is in TUFA_KEYSTORE_PASSWORD.")
  private @Nullable Path keystore;

  @Option(
      names = "--allow-host",
      order = 5,
      paramLabel = "NAME",
      description = "A host name by which clients call the server. Addresses need none.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--writable",
      order = 6,
      description = "Let clients run statements that change things, such as TEACH and FORGET.")
  private boolean writable;

  ServeCommand(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  @Override
  public Integer call() {
    Map<String, String> environment = surroundings.environment();
    String password = environment.getOrDefault(Layers.KEYSTORE_VARIABLE, "");
    var access =
        new Access(
            host,
            port,
            names,
            token(),
            Optional.ofNullable(keystore).map(file -> Tls.serving(file, password)),
            writable);
    ConnectionOptions.Chosen chosen = options.chosen();
    try (Server server =
        Server.start(
            chosen.places(), chosen.settings(), environment, access, List.of(WebPage::open))) {
      var stop = new Thread(server::close, "tufa-stop");
      Runtime.getRuntime().addShutdownHook(stop);
      announce(server, access);
      try {
        new CountDownLatch(1).await();
      } catch (InterruptedException e) {
        Runtime.getRuntime().removeShutdownHook(stop);
      }
    }
    return CommandLine.ExitCode.OK;
  }

  private Optional<Token> token() {
    if (tokenFile == null) {
      return Optional.ofNullable(surroundings.environment().get(Layers.TOKEN_VARIABLE))
          .map(text -> new Token(text.strip()));
    }
    try {
      return Optional.of(new Token(Files.readString(tokenFile).strip()));
    } catch (IOException e) {
      // The name is left out, as someone may have given the token itself.
      throw new TufaException(
          ErrorCode.BAD_SETTING, "The file named by --token-file cannot be read. Check its path.");
    }
  }

  private void announce(Server server, Access access) {
    PrintWriter error = surroundings.error();
    if (server.exposed()) {
      error.println(
          "Warning: the token and the rows will cross the network unencrypted. Give --keystore for TLS.");
    }
    error.printf(
        "Serving %s, %s, %s. Ctrl-C stops it.%nJDBC URL: %s%nWeb page: %s/%n",
        server.address(),
        writable ? "writable" : "read-only",
        access.token().isPresent() ? "to clients with the token" : "to anyone on this machine",
        server.url(),
        server.address());
  }
}

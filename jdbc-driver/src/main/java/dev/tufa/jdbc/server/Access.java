package dev.tufa.jdbc.server;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.settings.Layers;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;

/**
 * Where a server listens, and whom it lets do what.
 *
 * @param port 0 for any that is free
 * @param names by which clients may call the server, besides the host, localhost and its addresses
 */
public record Access(
    String host,
    int port,
    List<String> names,
    Optional<Token> token,
    Optional<SSLContext> tls,
    boolean writable) {
  /** The address to bind, which without a token must be a loopback one. */
  InetSocketAddress address() {
    try {
      var address = new InetSocketAddress(InetAddress.getByName(host), port);
      if (token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
        throw new TufaException(
            ErrorCode.BAD_SETTING,
            "Other machines can reach %s, so the server needs a token. Put one in %s, or name a file that holds it with --token-file."
                .formatted(host, Layers.TOKEN_VARIABLE));
      }
      return address;
    } catch (UnknownHostException | IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "There is no address '%s' with port %s. Give a name or address of this machine, and a port from 0 to 65535."
              .formatted(host, port),
          e);
    }
  }
}

package dev.tufa.jdbc.remote;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.google.common.primitives.Ints;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;

/** Sends requests to one server. It keeps no thread, which could outlive a host's class loader. */
final class Channel {
  /** A server at work sends something far more often than this. */
  private static final Duration SILENCE = Duration.ofMinutes(1);

  private static final int ATTEMPTS = 3;
  private static final int SHORTEST_SECRET = 8;
  private static final int LONGEST_REFUSAL = 1_000;

  private final URI address;
  private final Optional<String> token;
  private final Optional<String> authorization;
  private final Optional<SSLSocketFactory> sockets;

  Channel(String address, Optional<String> token, Optional<SSLContext> trust) {
    this.address = parse(address);
    this.token = token;
    this.authorization =
        token.map(
            text -> "Basic " + Base64.getEncoder().encodeToString((":" + text).getBytes(UTF_8)));
    this.sockets = trust.map(SSLContext::getSocketFactory);
    if (trust.isPresent() && !address.startsWith("https:")) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "A certificate is of no use without TLS. Start the address with https://.");
    }
  }

  /** The error does not quote the address, as it may hold a token. */
  private static URI parse(String text) {
    try {
      var address = new URI(text.replaceFirst("/+$", ""));
      checkArgument(
          text.matches("https?://[^@?#]+")
              && address.getHost() != null
              && address.getPort() <= 65_535);
      return address;
    } catch (URISyntaxException | IllegalArgumentException e) {
      throw new TufaException(
          ErrorCode.BAD_SETTING,
          "The server's address cannot be read. Write jdbc:tufa:remote:http://HOST:PORT, and give any token as the password.");
    }
  }

  <T> T send(Request request, Class<T> type) {
    return send(request, type, SILENCE);
  }

  <T> T send(Request request, Class<T> type, Duration silence) {
    JavaType replyType = Wire.JSON.getTypeFactory().constructParametricType(Reply.class, type);
    for (int attempt = 1; ; attempt++) {
      try {
        Reply<T> reply = exchange(request, replyType, silence);
        if (reply.failure() != null) {
          throw reply.failure().exception();
        }
        return requireNonNull(reply.value());
      } catch (SSLHandshakeException e) {
        throw failed(e, "If Java does not know its issuer, add ;certificate=FILE to the URL.");
      } catch (IOException e) {
        if (attempt == ATTEMPTS
            || e instanceof ConnectException
            || e instanceof SocketTimeoutException) {
          throw failed(e, "Check the address, and that tufa serve is running there.");
        }
      }
    }
  }

  private <T> Reply<T> exchange(Request request, JavaType type, Duration silence)
      throws IOException {
    byte[] body = Wire.JSON.writeValueAsBytes(request);
    if (body.length > Wire.MOST_REQUEST_BYTES) {
      throw new TufaException(ErrorCode.LIMIT_EXCEEDED, Wire.TOO_LARGE);
    }
    var http = (HttpURLConnection) URI.create(address + Wire.PATH).toURL().openConnection();
    if (http instanceof HttpsURLConnection secure) {
      sockets.ifPresent(secure::setSSLSocketFactory);
    }
    http.setConnectTimeout(Ints.saturatedCast(silence.toMillis()));
    http.setReadTimeout(Ints.saturatedCast(silence.toMillis()));
    // The token must go nowhere but to the address that the user named.
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Content-Type", "application/json");
    authorization.ifPresent(value -> http.setRequestProperty("Authorization", value));
    http.setDoOutput(true);
    try (var output = http.getOutputStream()) {
      output.write(body);
    }
    if (http.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw refusal(http);
    }
    try (InputStream input = http.getInputStream()) {
      return Wire.JSON.readValue(input.readAllBytes(), type);
    }
  }

  private TufaException refusal(HttpURLConnection http) throws IOException {
    int status = http.getResponseCode();
    try (InputStream reason = http.getErrorStream()) {
      if (reason != null
          && (status == HttpURLConnection.HTTP_UNAUTHORIZED
              || status == HttpURLConnection.HTTP_FORBIDDEN)) {
        return new TufaException(
            ErrorCode.NOT_ADMITTED,
            withoutToken(new String(reason.readNBytes(LONGEST_REFUSAL), UTF_8).strip()));
      }
    }
    return new TufaException(
        ErrorCode.CONNECTION,
        "%s answered with HTTP status %s. Check that it is a Tufa server of this driver's version."
            .formatted(address, status));
  }

  /** A proxy may quote the header that it refuses. */
  private String withoutToken(String words) {
    return words
        .replace(authorization.orElse("***"), "***")
        .replace(token.filter(text -> text.length() >= SHORTEST_SECRET).orElse("***"), "***");
  }

  private TufaException failed(IOException cause, String cure) {
    return new TufaException(
        ErrorCode.CONNECTION,
        "The server at %s gave no usable answer (%s). %s"
            .formatted(address, cause.getMessage(), cure),
        cause);
  }
}

package dev.tufa.jdbc.server;

import static dev.tufa.jdbc.server.Served.assertFails;
import static dev.tufa.jdbc.server.Served.column;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.remote.Tls;
import dev.tufa.jdbc.remote.Wire;
import dev.tufa.jdbc.server.client.Limits;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class AdmissionTest {
  private static final String TOKEN = "a-token-for-this-test";

  @TempDir Path scratch;

  @Test
  void needsATokenBeyondLoopback() {
    for (String host : List.of("0.0.0.0", "::", "192.0.2.1")) {
      var access = new Access(host, 0, List.of(), Optional.empty(), Optional.empty(), false);
      assertThatThrownBy(access::address).hasMessageContaining("needs a token");
    }
    assertThatThrownBy(() -> new Token("short"))
        .hasMessageContaining("16")
        .hasMessageNotContaining("short");
  }

  @Test
  void checksTokenHostOriginAndSize() throws Exception {
    var access =
        new Access(
            "127.0.0.1",
            0,
            List.of("tufa.test"),
            Optional.of(new Token(TOKEN)),
            Optional.empty(),
            false);
    try (var served = new Served(scratch, access, Limits.USUAL, Map.of())) {
      String bearer = "Authorization: Bearer " + TOKEN;
      assertThat(status(served, 0, "Host: localhost:1", bearer)).isEqualTo(200);
      assertThat(status(served, 0, "Host: [::1]:1", bearer)).isEqualTo(200);
      assertThat(status(served, 0, "Host: tufa.test", "Origin: https://tufa.test", bearer))
          .isEqualTo(200);
      assertThat(status(served, 0, "Host: localhost")).isEqualTo(401);
      assertThat(status(served, 0, "Host: localhost", bearer + "x")).isEqualTo(401);
      assertThat(status(served, 0, "Host: localhost", "Authorization: Basic !")).isEqualTo(401);
      assertThat(status(served, 0, "Host: other.test", bearer)).isEqualTo(403);
      assertThat(status(served, 0, "Host: localhost:1", "Origin: http://localhost:2", bearer))
          .isEqualTo(403);
      assertThat(status(served, 0, "Host: localhost", "Origin: null", bearer)).isEqualTo(403);
      assertThat(status(served, Wire.MOST_REQUEST_BYTES, "Host: localhost", bearer)).isEqualTo(413);
      assertFails("28000", "token is missing or wrong", () -> served.connect(""));
      assertFails("28000", "token is missing or wrong", () -> served.connect("password=wrong"));
      try (Connection own = served.connect("password=" + TOKEN);
          Connection stock =
              served.stock("authentication=BASIC;avatica_user=me;avatica_password=" + TOKEN)) {
        assertThat(own.getMetaData().getURL()).doesNotContain(TOKEN);
        assertThat(column(own, "SELECT 1"))
            .isEqualTo(column(stock, "SELECT 1"))
            .containsExactly("1");
      }
    }
  }

  /** Uses a socket, since HTTP clients do not let their callers choose these headers. */
  private static int status(Served served, int padding, String... headers) throws IOException {
    String body =
        "{\"request\": \"closeConnection\", \"connectionId\": \"c\"}" + " ".repeat(padding);
    try (var socket =
        new Socket(
            InetAddress.getLoopbackAddress(), URI.create(served.server.address()).getPort())) {
      socket
          .getOutputStream()
          .write(
              "POST / HTTP/1.1\r\n%s\r\nContent-Length: %s\r\n\r\n%s"
                  .formatted(String.join("\r\n", headers), body.length(), body)
                  .getBytes(UTF_8));
      return Integer.parseInt(
          new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
              .readLine()
              .substring(9, 12));
    }
  }

  @Test
  void servesTlsToThoseWhoTrustItsCertificate() throws Exception {
    Path keystore = scratch.resolve("key.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "secret",
                "-keystore",
                keystore.toString())
            .start();
    assertThat(keytool.waitFor()).isZero();
    byte[] encoded =
        KeyStore.getInstance(keystore.toFile(), "secret".toCharArray())
            .getCertificate("mykey")
            .getEncoded();
    Path certificate =
        Files.writeString(
            scratch.resolve("server.pem"),
            "-----BEGIN CERTIFICATE-----\n%s\n-----END CERTIFICATE-----\n"
                .formatted(Base64.getMimeEncoder().encodeToString(encoded)));
    assertThatThrownBy(() -> Tls.serving(keystore, "wrong"))
        .hasMessageContaining("TUFA_KEYSTORE_PASSWORD");
    var access =
        new Access(
            "127.0.0.1",
            0,
            List.of(),
            Optional.empty(),
            Optional.of(Tls.serving(keystore, "secret")),
            false);
    try (var served = new Served(scratch, access, Limits.USUAL, Map.of());
        Connection connection = served.connect("certificate=" + certificate)) {
      assertThat(column(connection, "SELECT 1")).containsExactly("1");
      assertFails("08006", "certificate=FILE", () -> served.connect(""));
    }
  }
}

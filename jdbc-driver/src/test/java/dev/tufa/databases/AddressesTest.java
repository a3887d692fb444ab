package dev.tufa.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import dev.tufa.jdbc.TufaDriver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What becomes of a source's URL, and of a database that does not answer. */
class AddressesTest {
  private static final String PASSWORD = "hunter2x";

  private static Connection connect(String sources) throws SQLException {
    return new TufaDriver(Map.of())
        .connect("jdbc:tufa:" + sources + ";store=none", new Properties());
  }

  @ParameterizedTest
  @ValueSource(strings = {"postgres", "jdbc:mariadb", "mongodb"})
  void aDatabaseIsLeftAloneUntilItIsNamed(String scheme) throws SQLException, IOException {
    try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Connection connection =
            connect(
                "shop=%s://me:%s@127.0.0.1:%s/shop"
                    .formatted(scheme, PASSWORD, silent.getLocalPort()))) {
      assertThat(Servers.rows(connection, "SELECT shop.n FROM (SELECT 1 AS n) AS shop"))
          .containsExactly("1");
      assertThatThrownBy(() -> Servers.rows(connection, "SELECT * FROM orders"))
          .hasMessageContaining("shop.*");
      assertThatThrownBy(() -> Servers.rows(connection, "SET writable = 'shop'"))
          .hasMessageContaining("SQL cannot change");
      assertThatThrownBy(
              () -> Servers.rows(connection, "ATTACH 'postgres://me:" + PASSWORD + "@host'"))
          .isInstanceOf(SQLException.class);
      assertThat(
              connection.getMetaData().getURL()
                  + connection
                  + Servers.rows(connection, "SELECT * FROM tufa.settings")
                  + Servers.rows(connection, "SELECT * FROM tufa.queries"))
          .contains("source.shop=")
          .doesNotContain(PASSWORD);
      silent.setSoTimeout(1);
      assertThatThrownBy(silent::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          shop=jdbc:nosuch://me:hunter2x@host/shop          # --driver
          shop=postgres://me:hunter2x                       # cannot be read
          postgres://me:hunter2x@host/shop                  # NAME=URL
          source.shop=ftp://me:hunter2x@host/shop           # NAME=URL
          mode=postgres://me:hunter2x@host/shop             # must be certified
          shop="jdbc:h2:mem:;PASSWORD=hunter2x;INIT=hunter2x" # Cannot connect to the database 'shop'
          source.shop=missing.sqlite                        # There is no file
          """)
  void noFailureShowsThePassword(String source, String message) {
    assertThatThrownBy(
            () -> {
              try (Connection connection = connect(source)) {
                assertThat(Servers.rows(connection, "SELECT * FROM shop.orders")).isEmpty();
              }
            })
        .hasMessageContaining(message)
        .satisfies(e -> assertThat(Throwables.getStackTraceAsString(e)).doesNotContain(PASSWORD));
  }

  @Test
  void aListingWarnsOfWhatItLeavesOut() throws SQLException {
    try (Connection connection = connect("shop=\"jdbc:h2:mem:;PASSWORD=hunter2x;INIT=hunter2x\"");
        var statement = connection.createStatement()) {
      statement.execute("SHOW TABLES");
      assertThat(statement.getWarnings().getMessage())
          .contains("left out", "'shop'")
          .doesNotContain(PASSWORD);
    }
  }
}

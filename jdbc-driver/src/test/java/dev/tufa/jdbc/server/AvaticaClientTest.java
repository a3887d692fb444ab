package dev.tufa.jdbc.server;

import static dev.tufa.jdbc.server.Served.QUERY;
import static dev.tufa.jdbc.server.Served.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.jdbc.server.client.Limits;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Avatica's stock driver, in both of its formats. */
@Timeout(60)
class AvaticaClientTest {
  @TempDir Path scratch;

  @ParameterizedTest
  @ValueSource(strings = {"serialization=protobuf", "serialization=json"})
  void queriesBrowsesAndFails(String format) throws Exception {
    try (var served = new Served(scratch);
        Connection connection = served.stock(format)) {
      connection.setAutoCommit(false);
      assertThat(column(connection, "SET mode = exact")).isEmpty();
      assertThat(column(connection, QUERY)).containsExactly("1", "3");
      connection.commit();
      connection.rollback();
      assertThat(column(connection, "SELECT n FROM UNNEST(range(12000)) AS t(n) ORDER BY n"))
          .isEqualTo(IntStream.range(0, 12_000).mapToObj(String::valueOf).toList());
      assertThat(column(connection.getMetaData().getTables(null, "main", "%", null), 3))
          .containsExactly("notes");
      assertThat(column(connection.getMetaData().getColumns(null, null, "notes", "%"), 4))
          .containsExactly("id", "body");
      assertThat(column(connection.getMetaData().getSchemas(), 1)).contains("main");
      assertThat(connection.getMetaData().getSQLKeywords()).contains("MEANS");
      assertThatThrownBy(() -> column(connection, "SELECT * FROM note"))
          .hasMessageContaining("42000")
          .hasMessageContaining("notes");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"serialization=protobuf", "serialization=json"})
  void carriesValuesBothWays(String format) throws Exception {
    List<Object> values =
        List.of(
            "é😀",
            true,
            9007199254740993L,
            0.1,
            new BigDecimal("12345678901234567890.12"),
            new byte[] {0, -1},
            Date.valueOf("2024-02-29"),
            Time.valueOf("01:02:03"),
            Timestamp.valueOf("2024-01-02 03:04:05.678"));
    try (var served = new Served(scratch);
        Connection connection = served.stock(format);
        PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
      for (Object value : values) {
        statement.setObject(1, value);
        ResultSet rows = statement.executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getObject(1)).isEqualTo(value);
      }
      assertThat(
              column(connection, "SELECT map(ARRAY['k'], ARRAY[ARRAY[DATE '2024-02-29', NULL]])"))
          .containsExactly("{\"k\":[\"2024-02-29\",null]}");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"serialization=protobuf", "serialization=json"})
  void outlastsTheClientsTimeout(String format) throws Exception {
    var limits = new Limits(9, 9, Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(20));
    try (var served = new Served(scratch, Served.LOCAL, limits, Map.of());
        Connection connection = served.stock(format + ";http_response_timeout=1000")) {
      var unused =
          served
              .llm
              .hang()
              .thenRunAsync(
                  served.llm::resume,
                  CompletableFuture.delayedExecutor(1_200, TimeUnit.MILLISECONDS));
      assertThat(column(connection, QUERY)).containsExactly("1", "3");
    }
  }
}

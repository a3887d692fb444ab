package dev.tufa.jdbc.server;

import static dev.tufa.jdbc.server.Served.QUERY;
import static dev.tufa.jdbc.server.Served.assertFails;
import static dev.tufa.jdbc.server.Served.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.Cost;
import dev.tufa.Progress;
import dev.tufa.jdbc.StatementListener;
import dev.tufa.jdbc.TufaConnection;
import dev.tufa.jdbc.TufaDriver;
import dev.tufa.jdbc.server.client.Limits;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RemoteDriverTest {
  @TempDir Path scratch;
  private Served served;

  @BeforeEach
  void start() throws IOException {
    served = new Served(scratch);
  }

  @AfterEach
  void stop() {
    served.close();
  }

  @Test
  void givesTheValuesAndMetadataOfALocalConnection() throws SQLException {
    String sql =
        """
        SELECT TRUE, CAST(1 AS TINYINT), CAST(2 AS SMALLINT), 3, 9007199254740993, CAST(0.1 AS REAL),
          CAST('NaN' AS DOUBLE), 12345678901234567890.1200, 'é😀', '', NULL, X'00FF', DATE '1500-03-01',
          TIME '01:02:03.456789', TIMESTAMP '2024-03-10 02:30:00.123456',
          CAST('2024-03-10 02:30:00+02' AS TIMESTAMP WITH TIME ZONE), ARRAY[1, NULL], map(ARRAY[1], ARRAY[ARRAY['a']])
        """;
    try (Connection local = served.llm.connect(scratch.resolve("notes.csv"), scratch);
        Connection remote = served.connect("")) {
      assertThat(cells(remote.createStatement().executeQuery(sql)))
          .hasSize(18)
          .isEqualTo(cells(local.createStatement().executeQuery(sql)));
      assertThat(cells(remote.getMetaData().getColumns(null, null, "%", "%")))
          .isNotEmpty()
          .isEqualTo(cells(local.getMetaData().getColumns(null, null, "%", "%")));
      assertThat(cells(remote.getMetaData().getTables(null, null, "%", null)))
          .isNotEmpty()
          .isEqualTo(cells(local.getMetaData().getTables(null, null, "%", null)));
      assertThat(cells(remote.getMetaData().getFunctions(null, null, "%")))
          .isEqualTo(cells(local.getMetaData().getFunctions(null, null, "%")));
    }
    assertThat(served.llm.requests()).isZero();
  }

  private static List<String> cells(ResultSet rows) throws SQLException {
    List<String> cells = new ArrayList<>();
    while (rows.next()) {
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        Object value = rows.getObject(i);
        cells.add(
            rows.getMetaData().getColumnTypeName(i)
                + " "
                + (value == null ? null : value.getClass())
                + " "
                + rows.getString(i));
      }
    }
    return cells;
  }

  @Test
  void bindsParametersExactly() throws SQLException {
    List<Object> values =
        List.of(
            "it's",
            7L,
            new BigDecimal("1.50"),
            LocalDate.of(2024, 2, 29),
            LocalDateTime.parse("2024-03-10T02:30:00.123456"));
    try (Connection connection = served.connect("");
        PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
      for (Object value : values) {
        statement.setObject(1, value);
        ResultSet rows = statement.executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getObject(1, value.getClass())).isEqualTo(value);
      }
    }
  }

  @Test
  void readsManyPagesInOrder() throws SQLException {
    try (Connection connection = served.connect("")) {
      assertThat(column(connection, "SELECT n FROM UNNEST(range(25000)) AS t(n) ORDER BY n"))
          .isEqualTo(IntStream.range(0, 25_000).mapToObj(String::valueOf).toList());
    }
  }

  @Test
  void tellsProgressAndCost() throws SQLException {
    List<Progress> steps = new CopyOnWriteArrayList<>();
    List<Cost> costs = new ArrayList<>();
    try (Connection connection = served.connect("mode=exact");
        Statement statement = connection.createStatement()) {
      connection
          .unwrap(TufaConnection.class)
          .setListener(
              new StatementListener() {
                @Override
                public void progressed(Progress step) {
                  steps.add(step);
                }

                @Override
                public void finished(Cost cost, OptionalLong rows) {
                  costs.add(cost);
                }
              });
      assertThat(column(statement.executeQuery(QUERY), 1)).containsExactly("1", "3");
      assertThat(statement.getWarnings().getSQLState()).isEqualTo("01T00");
      assertThat(statement.getWarnings().getMessage()).contains("3 judgments");
    }
    assertThat(steps).anyMatch(step -> step.done() == 3 && step.unit().equals("judgments"));
    assertThat(costs).singleElement().matches(cost -> cost.judgments() == 3 && cost.tokens() > 0);
  }

  @Test
  void aListenerThatFailsLeavesNoStatementOnTheServer() throws Exception {
    Limits usual = Limits.USUAL;
    var oneStatement = new Limits(1, 1, usual.idle(), usual.abandoned(), usual.pulse());
    try (var small = new Served(scratch, Served.LOCAL, oneStatement, Map.of());
        Connection connection = small.connect("")) {
      connection
          .unwrap(TufaConnection.class)
          .setListener(
              new StatementListener() {
                @Override
                public void progressed(Progress step) {
                  throw new IllegalStateException("no window");
                }
              });
      assertThatThrownBy(() -> column(connection, QUERY)).hasMessageContaining("no window");
      assertThat(column(connection, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void stopsOnCancelAndOnTimeout() throws SQLException {
    try (Connection connection = served.connect("");
        Statement statement = connection.createStatement()) {
      var unused =
          served
              .llm
              .hang()
              .thenRun(() -> assertThatCode(statement::cancel).doesNotThrowAnyException());
      assertFails("57014", "cancelled", () -> statement.executeQuery(QUERY));
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery(QUERY))
          .isInstanceOf(SQLTimeoutException.class);
      assertThat(column(connection, "SELECT 1")).containsExactly("1");
    }
  }

  @Test
  void keepsSqlStatesAndKnowsWhenTheServerHasGone() throws SQLException {
    try (Connection connection = served.connect("")) {
      assertFails("42000", "notes", () -> column(connection, "SELECT * FROM note"));
      assertThat(connection.isValid(5)).isTrue();
      served.server.close();
      assertThat(connection.isValid(5)).isFalse();
      assertFails("08006", "tufa serve is running", () -> column(connection, "SELECT 1"));
    }
  }

  @Test
  void offersOnlyThePropertiesThatAClientMayGive() throws SQLException {
    assertThat(new TufaDriver(Map.of()).getPropertyInfo(served.server.url(), null))
        .extracting(property -> property.name)
        .contains("certificate", "budget")
        .doesNotContain("llm", "store");
  }

  @Test
  void neverQuotesAnAddressThatHoldsAToken() {
    assertThatThrownBy(
            () ->
                new TufaDriver(Map.of())
                    .connect(served.server.url().replace("//", "//me:hunter2@"), null))
        .hasMessageContaining("as the password")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void saysThatTheServerIsReadOnly() throws SQLException {
    try (Connection connection = served.connect("")) {
      assertThat(connection.getMetaData().isReadOnly()).isTrue();
    }
  }
}

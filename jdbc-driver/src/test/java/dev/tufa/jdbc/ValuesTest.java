package dev.tufa.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  private final TimeZone usualZone = TimeZone.getDefault();
  private Connection connection;

  @BeforeEach
  void connect() throws SQLException {
    connection = new TufaDriver(Map.of()).connect("jdbc:tufa:store=none", null);
  }

  @AfterEach
  void close() throws SQLException {
    TimeZone.setDefault(usualZone);
    connection.close();
  }

  private ResultSet row(String expressions, Object... parameters) throws SQLException {
    PreparedStatement statement = connection.prepareStatement("SELECT " + expressions);
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    ResultSet row = statement.executeQuery();
    assertThat(row.next()).isTrue();
    return row;
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "America/Los_Angeles", "Pacific/Kiritimati", "Asia/Kathmandu"})
  void datesAndTimesNeverShift(String zone) throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone(zone));
    Date date = Date.valueOf("1901-02-03");
    Timestamp timestamp = Timestamp.valueOf("2024-02-29 23:59:58.123456");
    ResultSet row = row("CAST(? AS DATE), CAST(? AS TIMESTAMP), TIME '01:02:00'", date, timestamp);
    assertThat(row.getObject(1)).isEqualTo(date);
    assertThat(row.getString(1)).isEqualTo("1901-02-03");
    assertThat(row.getObject(1, LocalDate.class)).isEqualTo("1901-02-03");
    assertThat(row.getObject(2)).isEqualTo(timestamp);
    assertThat(row.getString(2)).isEqualTo("2024-02-29 23:59:58.123456");
    assertThat(row.getObject(2, LocalDateTime.class)).isEqualTo("2024-02-29T23:59:58.123456");
    assertThat(row.getObject(3)).isEqualTo(Time.valueOf("01:02:00"));
    assertThat(row.getString(3)).isEqualTo("01:02:00");
  }

  @Test
  void aTimeThatTheZoneSkipsIsStillRead() throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    var skipped = LocalDateTime.parse("2024-03-10T02:30");
    ResultSet row = row("CAST(? AS TIMESTAMP)", skipped);
    assertThat(row.getObject(1, LocalDateTime.class)).isEqualTo(skipped);
    Calendar tokyo = new GregorianCalendar(TimeZone.getTimeZone("Asia/Tokyo"));
    assertThat(row.getTimestamp(1, tokyo).toInstant()).isEqualTo("2024-03-09T17:30:00Z");
  }

  @Test
  void numbersConvertOrRefuse() throws SQLException {
    ResultSet row =
        row("3000000000 AS big, 1.50, CAST(12000000 AS DOUBLE), CAST(NULL AS INT), 'x'");
    assertThat(row.getObject("BIG")).isEqualTo(3_000_000_000L);
    assertThatThrownBy(() -> row.getInt(1))
        .isInstanceOf(SQLDataException.class)
        .hasMessageContaining("'big'");
    assertThat(row.getObject(2)).isEqualTo(new BigDecimal("1.50"));
    assertThat(row.getDouble(2)).isEqualTo(1.5);
    assertThat(row.getString(3)).isEqualTo("12000000.0");
    assertThat(row.wasNull()).isFalse();
    assertThat(row.getInt(4)).isZero();
    assertThat(row.wasNull()).isTrue();
    assertThat(row.getObject(4, Long.class)).isNull();
    assertThatThrownBy(() -> row.getBoolean(5)).isInstanceOf(SQLDataException.class);
    assertThatThrownBy(() -> row.getObject(6)).isInstanceOf(SQLException.class);
  }

  @Test
  void listsAreListsOrText() throws SQLException {
    ResultSet row = row("ARRAY['it''s', NULL]");
    assertThat((Object) row.getObject(1, List.class)).isEqualTo(Arrays.asList("it's", null));
    assertThat(row.getString(1)).isEqualTo("['it''s', NULL]");
  }

  @Test
  void parametersStayValues() throws SQLException {
    String text = "'; -- 日本語 ?";
    ResultSet row = row("CAST(? AS VARCHAR), CAST(? AS VARBINARY)", text, new byte[] {0, -1});
    assertThat(row.getString(1)).isEqualTo(text);
    assertThat(row.getBytes(2)).containsExactly(0, -1);
    assertThatThrownBy(() -> row("CAST(? AS VARCHAR)", new Object()))
        .hasMessageContaining("cannot be a parameter");
  }
}

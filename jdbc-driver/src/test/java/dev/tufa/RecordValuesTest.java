package dev.tufa;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** How a result's values become an application's classes. */
class RecordValuesTest {
  private static Tufa tufa;

  record Order(Integer orderId) {}

  record Parcel(Order inside, Optional<String> note, Set<Long> codes, Map<String, Long> counts) {}

  @BeforeAll
  static void build() throws SQLException {
    tufa = Tufa.builder().llm(new ScriptedLlm()).build();
  }

  @AfterAll
  static void close() {
    tufa.close();
  }

  private static <T> T read(String expression, Class<T> type) throws SQLException {
    return tufa.query("SELECT " + expression).list(type).rows().get(0);
  }

  @Test
  void wholeNumbersFitWhateverTheirSqlType() throws SQLException {
    assertThat(read("SUM(x) FROM (VALUES (1), (5)) t(x)", long.class)).isEqualTo(6);
    assertThat(read("2.00", Integer.class)).isEqualTo(2);
    assertThat(read("ARRAY[1, 2]", long[].class)).containsExactly(1, 2);
  }

  @Test
  void datesAndTextsAreAsJdbcGivesThem() throws SQLException {
    assertThat(read("DATE '2020-01-01'", Date.class)).isEqualTo(Date.valueOf("2020-01-01"));
    assertThat(read("TIMESTAMP '2020-01-01 10:00:00.123456'", Timestamp.class))
        .isEqualTo(Timestamp.valueOf("2020-01-01 10:00:00.123456"));
    assertThat(read("CAST(0.00000001 AS DECIMAL(18, 8))", String.class)).isEqualTo("0.00000001");
  }

  @Test
  void aStructsFieldsAreFoundAsColumnsAre() throws SQLException {
    String parcel =
        "CAST(json_object('%1$s', 5) AS ROW(%1$s INT)) AS inside, NULL::VARCHAR AS note,"
            + " ARRAY[7] AS codes, CAST(json_object('n', 1) AS ROW(n INT)) AS counts";
    assertThat(read(parcel.formatted("order_id"), Parcel.class))
        .isEqualTo(new Parcel(new Order(5), Optional.empty(), Set.of(7L), Map.of("n", 1L)));
    assertThatThrownBy(() -> read(parcel.formatted("other"), Parcel.class))
        .hasMessageContaining("The component orderId of Order");
  }

  @Test
  void whatWouldChangeIsRefused() {
    Map.<String, Class<?>>of(
            "200", Byte.class,
            "1e300", Float.class,
            "'null'", Integer.class,
            "20240101", LocalDate.class,
            "1700000000000", Instant.class,
            "1", DayOfWeek.class)
        .forEach(
            (value, type) ->
                assertThatThrownBy(() -> read(value, type)).hasMessageContaining("does not fit"));
  }

  @Test
  void aDecimalParameterIsNeverRounded() throws SQLException {
    assertThat(tufa.query("SELECT ?", new BigDecimal("1.5").setScale(50)).list(String.class).rows())
        .containsExactly("1.5");
    assertThatThrownBy(
            () -> tufa.query("SELECT ?", new BigDecimal("0." + "3".repeat(50))).list(String.class))
        .hasMessageContaining("has 50 digits");
  }
}

package dev.tufa.agent.tool;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartToolTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = new Workbench(folder);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @Test
  void drawsAQuery() {
    Chart chart =
        requireNonNull(
            bench
                .run(
                    "chart",
                    "kind",
                    "bar",
                    "title",
                    "Buyers",
                    "x",
                    "CITY",
                    "sql",
                    "SELECT COUNT(*) AS n, city FROM customers GROUP BY city ORDER BY city")
                .chart());

    assertThat(chart.x()).isEqualTo("city");
    assertThat(chart.series()).containsExactly("n");
    assertThat(chart.rows()).hasToString("[[\"Town 0\",10], [\"Town 1\",10], [\"Town 2\",10]]");
  }

  @Test
  void drawsAllOfAKeptResult() throws IOException {
    String kept = bench.reply("query", "sql", "SELECT * FROM tickets").path("kept_as").asText();

    Outcome outcome =
        bench.run("chart", "kind", "scatter", "title", "A", "sql", kept, "series", "customer_id");

    assertThat(requireNonNull(outcome.chart()).rows()).hasSize(120);
    assertThat(outcome.text()).contains("\"rows_left_out\":100");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bar | SELECT id, body FROM tickets WHERE body MEANS 'wants money' | body is VARCHAR
          scatter | SELECT city, id FROM customers | city is VARCHAR
          bar | SELECT id FROM customers | from 1 to 8 columns
          pie | SELECT id, id + 1, id + 2 FROM customers | one column
          pie | SELECT 'a', -1 | negative
          bar | SELECT id, customer_id FROM tickets | at most 100 rows
          line | SELECT city, id FROM customers | the same x
          line | SELECT city, id FROM customers WHERE id < 0 | no rows
          """)
  void refusesWhatWouldMislead(String kind, String sql, String cure) {
    Outcome outcome = bench.run("chart", "kind", kind, "title", "A", "sql", sql);

    assertThat(outcome.error()).contains(cure);
    assertThat(outcome.chart()).isNull();
    assertThat(bench.judged).hasValue(0);
  }
}

package dev.tufa.agent.tool;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogToolTest {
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
  void listsSearchesAndDescribesWithNoLlm() throws IOException {
    assertThat(bench.reply("catalog").path("tables").findValuesAsText("table"))
        .containsExactly("customers", "tickets");

    JsonNode found = bench.reply("catalog", "search", "city town");
    assertThat(found.at("/tables/0/table_name").asText()).isEqualTo("customers");
    assertThat(found.at("/columns/0/column_name").asText()).isEqualTo("city");

    JsonNode described = bench.reply("catalog", "table", "MAIN.\"Customers\"");
    assertThat(described.path("row_count").asInt()).isEqualTo(30);
    assertThat(described.at("/columns/1/common_values").toString()).contains("Town 1");
    assertThat(described.at("/joins/0/join_condition").asText()).contains("customer_id");
    assertThat(bench.judged).hasValue(0);
  }

  @Test
  void recallsWhatWasRemembered() throws IOException {
    Call call =
        bench.prepare(
            "remember", "kind", "definition", "text", "A shop's regular has four tickets");
    assertThat(call.isChange()).isTrue();
    assertThat(Workbench.run(call).error()).isEmpty();
    bench.reply(
        "remember",
        "kind",
        "query",
        "text",
        "Where buyers live",
        "sql",
        "SELECT city FROM customers;");

    assertThat(bench.reply("catalog", "search", "regular").at("/memories/0/text").asText())
        .isEqualTo("A shop's regular has four tickets");
    assertThat(
            bench.reply("catalog", "table", "customers").path("memories").findValuesAsText("kind"))
        .containsExactly("query");
    assertThat(bench.reply("catalog").path("memories")).hasSize(2);
  }

  @Test
  void describesAKeptResultAndAViewWithoutRunningIt() throws IOException {
    String kept = bench.reply("query", "sql", "SELECT body FROM tickets").path("kept_as").asText();
    bench.reply(
        "change",
        "sql",
        "CREATE VIEW refunds AS SELECT id FROM tickets WHERE body MEANS 'wants money'");

    assertThat(bench.reply("catalog", "table", kept).findValuesAsText("column_name"))
        .containsExactly("body");
    assertThat(bench.reply("catalog", "table", "refunds").findValuesAsText("column_name"))
        .containsExactly("id");
    assertThat(bench.judged).hasValue(0);
  }

  @Test
  void staysSmallForManyTablesAndWideOnes() throws IOException {
    for (int i = 0; i < 200; i++) {
      Files.writeString(bench.data.resolve("t" + i + "_".repeat(60) + ".csv"), "a\n1\n");
    }
    Files.writeString(
        bench.data.resolve("wide.csv"),
        IntStream.range(0, 40).mapToObj(i -> "c" + i).collect(Collectors.joining(","))
            + "\n"
            + ("word ".repeat(30) + ",").repeat(39)
            + "end\n");

    JsonNode listed = bench.reply("catalog");
    assertThat(listed.toString()).hasSizeLessThan(11_000);
    assertThat(listed.path("tables").size() + listed.path("tables_left_out").asInt())
        .isEqualTo(203);
    JsonNode wide = bench.reply("catalog", "table", "wide");
    assertThat(wide.toString()).hasSizeLessThan(11_000);
    assertThat(wide.path("columns").size() + wide.path("more_columns").size()).isEqualTo(40);
  }
}

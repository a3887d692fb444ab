package dev.tufa.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import dev.tufa.jdbc.TufaDriver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
  private final List<String> lines = new ArrayList<>();

  @Test
  void theJdbcProgramsRunOnTheEmbeddedModel(@TempDir Path store) throws SQLException {
    String url =
        TufaDriver.url(List.of("data"), Map.of("llm", "embedded", "store", store.toString()));
    PlainJdbc.run(url, lines::add);
    assertThat(lines)
        .anyMatch(line -> line.contains("a rich, strong cup"))
        .last()
        .asString()
        .contains("judgments");
    lines.clear();
    SpringOnHikari.run(url, lines::add);
    assertThat(lines).isNotEmpty().allMatch(line -> line.matches(".+: \\d+"));
  }

  @Test
  void theBuilderProgramRunsOnAScript() throws SQLException {
    var llm =
        new ScriptedLlm().classify("", text -> text.contains("card") ? "payment" : "delivery");
    WithBuilder.run(Tufa.builder().llm(llm), lines::add);
    assertThat(lines).startsWith("1 goes to payment", "2 goes to delivery");
  }

  @Test
  void theManualsAreAnsweredWithPageNumbers() throws Exception {
    var llm =
        new ScriptedLlm()
            .means("is about the warranty", text -> text.contains("warranty"))
            .infer("the length of the warranty in months", text -> text.replaceAll("\\D", ""));
    try (Tufa tufa = Tufa.builder().source(Path.of("manuals")).llm(llm).build();
        Connection connection = tufa.dataSource().getConnection();
        var statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(Files.readString(Path.of("documents.sql")))) {
      while (rows.next()) {
        lines.add(
            "%s, page %s: %s"
                .formatted(rows.getString("path"), rows.getInt("page"), rows.getInt("months")));
      }
    }
    assertThat(lines)
        .containsExactly(
            "kitchen/grinder.pdf, page 2: 12",
            "kitchen/kettle.pdf, page 3: 24",
            "outdoor/tent.pdf, page 4: 36");
  }

  @Test
  void aRefreshCostsUnderATenthOfTheFirstRun(@TempDir Path folder) throws Exception {
    var llm = new ScriptedLlm().classify("", text -> "billing");
    RouteTickets.Costs costs =
        RouteTickets.run(Tufa.builder().llm(llm), Path.of("."), folder, lines::add);
    assertThat(costs.refresh().judgments()).isEqualTo(1);
    assertThat(costs.refresh().tokens()).isLessThan(costs.first().tokens() / 10);
    assertThat(
            lines.stream()
                .filter(line -> line.startsWith("Load"))
                .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                .sum())
        .isEqualTo(101);
  }
}

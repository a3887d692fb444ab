package dev.tufa.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import dev.tufa.jdbc.TufaDriver;
import java.nio.file.Path;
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
}

package dev.tufa.agent.eval;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.meter.Progress;
import dev.tufa.core.settings.Settings;
import dev.tufa.planner.engine.Rows;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ExampleQuestionsTest {
  @Test
  void eachAnswerIsWhatItsPlainQueryGives() {
    List<Question> questions = QuestionFile.read(Path.of("../../examples/questions.txt"));
    List<Question> checked = questions.stream().filter(one -> one.sql().isPresent()).toList();
    assertThat(questions).hasSize(20);
    assertThat(checked).hasSize(18);
    Settings settings =
        Settings.DEFAULTS
            .with("store", "none")
            .with("budget", "0")
            .with("source.crm", "../../examples/crm");
    try (var parts =
        new Parts(List.of("../../examples/data"), settings, Map.of(), Supplied.NOTHING)) {
      for (Question question : checked) {
        var values = new StringJoiner("; ");
        try (Rows rows =
            parts
                .newSession()
                .newRun(Progress.SILENT)
                .execute(question.sql().orElseThrow(), List.of(), 0)
                .orElseThrow()) {
          while (rows.next()) {
            values.add(String.valueOf(rows.get(0)));
          }
        }
        assertThat(values.toString()).as(question.text()).matches(question.expected()::accepts);
      }
    }
  }
}

package dev.tufa.agent.eval;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QuestionFileTest {
  private static final String FILE =
      """
      # A comment
      Question : What of order #4: café?
        Note: in euros.
      definition: One.
      definition: Two.
      number: -200
      tolerance: 2%

      question: Which?
        set: a, b; 007
      sql:
        SELECT 1
      """;

  @TempDir Path folder;

  @Test
  void readsEveryFieldHoweverTheFileWasSaved() throws IOException {
    Path file = folder.resolve("questions.txt");
    List<Question> questions = QuestionFile.read(Files.writeString(file, FILE));
    assertThat(questions)
        .containsExactly(
            new Question(
                1,
                "What of order #4: café?\nNote: in euros.",
                List.of("One.", "Two."),
                new Expected.Amount(new BigDecimal("-200"), new BigDecimal("4.00")),
                Optional.empty()),
            new Question(
                2,
                "Which?",
                List.of(),
                new Expected.Items(List.of("a, b", "007")),
                Optional.of("SELECT 1")));
    String windows = "\ufeff" + FILE.replace("\n", " \r\n");
    assertThat(QuestionFile.read(Files.writeString(file, windows))).isEqualTo(questions);
    assertThat(QuestionFile.read(Files.writeString(file, windows, UTF_16LE))).isEqualTo(questions);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                  | has no question
          number: 1                           | Line 1 .* before any question
          question: a/question: b/number: 1   | Line 1 .* no answer
          question: a/number: 1/text: b       | Line 3 .* second answer for the question on line 1
          question: a/nmber: 1                | Line 2 .* unknown name 'nmber'.*Did you mean .?number
          question: a/and more/number: 1      | Line 2 .* indent it
          question: a/number: 1,234           | Line 2 .* no comma
          question: a/number: many            | Line 2 .* needs a number
          question: a/number: 1/tolerance: -1 | Line 3 .* below zero
          question: a/text: b/tolerance: 1    | Line 3 .* only a number
          question: a/set: b, c               | Line 2 .* semicolon
          question: a/text:                   | Line 2 .* nothing after
          """)
  void aBadFileGetsItsLineAndItsCure(String lines, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.txt"), lines.replace('/', '\n'));
    assertThatThrownBy(() -> QuestionFile.read(file))
        .isInstanceOf(TufaException.class)
        .hasMessageFindingMatch(message);
  }
}

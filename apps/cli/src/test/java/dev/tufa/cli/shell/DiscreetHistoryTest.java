package dev.tufa.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jline.reader.History;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscreetHistoryTest {
  private static final String QUERY = "SELECT a.key FROM a\nWHERE body MEANS 'lost a password';";

  @TempDir Path folder;

  private DiscreetHistory open() throws IOException {
    Path file = folder.resolve("tufa/shell-history");
    DiscreetHistory.create(file);
    var history =
        new DiscreetHistory(
            List.of(Map.of("TEAM_KEY", "plum-orchard", "USER", "password", "SORT_KEY", "a")));
    history.attach(
        LineReaderBuilder.builder()
            .terminal(
                new DumbTerminal(InputStream.nullInputStream(), OutputStream.nullOutputStream()))
            .variable(LineReader.HISTORY_FILE, file)
            .build());
    return history;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET LLM_KEY = 'anything';",
        "SELECT /*+ llm_url('x') */\n1;",
        "SELECT 'plum-orchard';",
        "sk-made-up-0123456789abcdef",
        "SELECT 'postgresql://ann:pear@db/shop';",
        "!connect somewhere ann pear"
      })
  void theNextRunHasTheQueryAndNotTheSecret(String secret) throws IOException {
    DiscreetHistory first = open();
    first.add(QUERY);
    first.add(secret);
    first.add("!quit");
    assertThat(open()).extracting(History.Entry::line).containsExactly(QUERY);
  }
}

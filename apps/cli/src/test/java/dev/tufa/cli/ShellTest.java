package dev.tufa.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.cli.shell.DiscreetHistory;
import dev.tufa.cli.shell.Names;
import dev.tufa.cli.terminal.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jline.reader.LineReader;
import org.jline.reader.impl.history.DefaultHistory;
import org.junit.jupiter.api.Test;

class ShellTest {
  /** sqlline's reader has a history of its own, whichever one it is given. */
  @Test
  void whatIsTypedGoesThroughTheDiscreetHistory() throws IOException {
    var error = new PrintWriter(Writer.nullWriter());
    var surroundings =
        new Surroundings(InputStream.nullInputStream(), error, error, false, 0, 0, Map.of());
    var history = new DiscreetHistory(List.of());
    try (var reporter = new Reporter(error, 0)) {
      var shell = new Shell(surroundings, new Names(() -> null), history, reporter);
      LineReader reader = shell.getConsoleReader(surroundings.input(), new DefaultHistory());
      assertThat(reader.getHistory()).isSameAs(history);
      assertThat(reader.getVariable(LineReader.HISTORY_FILE)).isNull();
    }
  }
}

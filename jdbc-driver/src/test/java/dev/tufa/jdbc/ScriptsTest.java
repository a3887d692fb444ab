package dev.tufa.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.hydromatic.quidem.Quidem;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the Quidem scripts on the example data. A script's output must be the script itself. */
class ScriptsTest {
  @TempDir Path scratch;

  static List<Path> scripts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/sql"))) {
      return files.sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void printsItself(Path script) throws IOException {
    Path output = Path.of("target").resolve(script.getFileName());
    try (var llm = new LoopbackLlm();
        Reader reader = Files.newBufferedReader(script);
        Writer writer = Files.newBufferedWriter(output)) {
      new Quidem(
              Quidem.configBuilder()
                  .withReader(reader)
                  .withWriter(writer)
                  .withConnectionFactory(
                      (name, reference) ->
                          reference ? null : llm.connect(Path.of("../examples/data"), scratch))
                  .build())
          .execute();
    }

    assertThat(output).hasSameTextualContentAs(script, UTF_8);
  }
}

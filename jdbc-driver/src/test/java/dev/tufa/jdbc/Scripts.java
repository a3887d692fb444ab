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

/**
 * The Quidem scripts, which run on the example data.
 *
 * @param project the project's root
 */
public record Scripts(Path project) {
  public List<Path> all() throws IOException {
    try (Stream<Path> files = Files.list(folder())) {
      return files.sorted().toList();
    }
  }

  public Path named(String name) {
    return folder().resolve(name + ".iq");
  }

  private Path folder() {
    return project.resolve("jdbc-driver/src/test/resources/sql");
  }

  /** A script's output, which is left in the folder target, must be the script itself. */
  public void assertPrintsItself(Path script, Path scratch, String... settings) throws IOException {
    Path output = Path.of("target").resolve(script.getFileName());
    Path data = project.resolve("examples/data");
    try (var llm = new LoopbackLlm();
        Reader reader = Files.newBufferedReader(script);
        Writer writer = Files.newBufferedWriter(output)) {
      new Quidem(
              Quidem.configBuilder()
                  .withReader(reader)
                  .withWriter(writer)
                  .withConnectionFactory(
                      (name, reference) -> {
                        if (reference) {
                          return null;
                        }
                        return name.equals("embedder")
                            ? llm.connectWithEmbedder(data, settings)
                            : llm.connect(data, scratch, settings);
                      })
                  .build())
          .execute();
    }

    assertThat(output).hasSameTextualContentAs(script, UTF_8);
  }
}

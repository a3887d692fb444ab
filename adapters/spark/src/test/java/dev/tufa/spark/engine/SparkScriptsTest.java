package dev.tufa.spark.engine;

import dev.tufa.jdbc.Scripts;
import dev.tufa.spark.LocalSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver's scripts, whose results are those of DuckDB. */
@Tag("slow")
class SparkScriptsTest {
  private static final String DRIVER_TEXTS = "spark.tufa.driverTexts";
  private static final Scripts SCRIPTS = new Scripts(Path.of("../.."));

  @TempDir Path scratch;

  static List<Path> scripts() throws IOException {
    return SCRIPTS.all();
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void printsItself(Path script) throws IOException {
    SCRIPTS.assertPrintsItself(script, scratch, LocalSpark.engine());
  }

  @ParameterizedTest
  @ValueSource(strings = {"operators", "filters", "joins", "values", "vectors"})
  void printsItselfWithTheTextsOnTheExecutors(String name) throws IOException {
    LocalSpark.session().conf().set(DRIVER_TEXTS, 2);
    try {
      printsItself(SCRIPTS.named(name));
    } finally {
      LocalSpark.session().conf().unset(DRIVER_TEXTS);
    }
  }
}

package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The semantic queries of {@link SameAsDuckDbTest}, with nearly every stage left to workers. */
class SameWithWorkersTest {
  private static final WithWorkers WORKERS = new WithWorkers(1, 2);
  private static final Oracle ORACLE = new Oracle(Tufa.SHOP, WORKERS::around);

  @AfterAll
  static void close() {
    ORACLE.close();
    assertThat(WORKERS.handedOut()).isPositive();
  }

  static Stream<String> queries() throws IOException {
    return Files.readAllLines(Tufa.SHOP.resolveSibling("semantic.sql")).stream()
        .filter(line -> !line.startsWith("--"));
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheSameRowsAndTypes(String sql) {
    ORACLE.assertSameRowsAndTypes(sql);
  }
}

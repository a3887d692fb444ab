package dev.tufa.duckdb;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries that were written to find differences from DuckDB. */
class SameAsDuckDbTest {
  private static final Oracle ORACLE = new Oracle(Tufa.SHOP);

  @AfterAll
  static void close() {
    ORACLE.close();
  }

  static Stream<String> queries() throws IOException {
    return Oracle.queries(Tufa.SHOP);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void givesTheSameRowsAndTypes(String sql) {
    ORACLE.assertSameRowsAndTypes(sql);
  }
}

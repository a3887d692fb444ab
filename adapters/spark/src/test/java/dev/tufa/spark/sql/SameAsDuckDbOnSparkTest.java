package dev.tufa.spark.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.duckdb.Oracle;
import dev.tufa.planner.engine.Engine;
import dev.tufa.spark.LocalSpark;
import dev.tufa.spark.engine.SparkEngine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The queries that were written to find differences from DuckDB either agree or are refused. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SameAsDuckDbOnSparkTest {
  private static final Path SHOP = Path.of("../duckdb/src/test/resources/dev/tufa/duckdb/shop");

  /** A part of each query that is refused, and what the refusal names. */
  private static final ImmutableMap<String, String> REFUSED =
      ImmutableMap.<String, String>builder()
          .put("m.year = n.year", "two queries further out")
          .put("ON f.price = (SELECT MAX", "this form of subquery")
          .put("EXCLUDE CURRENT ROW", "EXCLUDE in a window")
          .buildOrThrow();

  private DuckDbEngine duckDb;
  private final Oracle oracle = new Oracle(SHOP, this::onSpark);

  private Engine onSpark(Engine engine) {
    duckDb = (DuckDbEngine) engine;
    return new SparkEngine(duckDb, LocalSpark.cluster());
  }

  @AfterAll
  void close() {
    oracle.close();
    duckDb.close();
  }

  static Stream<String> queries() throws IOException {
    return Oracle.queries(SHOP);
  }

  @ParameterizedTest
  @MethodSource("queries")
  void agreesOrIsRefused(String sql) {
    Optional<String> refused =
        REFUSED.keySet().stream().filter(sql::contains).findFirst().map(REFUSED::get);
    if (refused.isEmpty()) {
      oracle.assertSameRowsAndTypes(sql);
    } else {
      assertThatThrownBy(() -> oracle.assertSameRowsAndTypes(sql))
          .isInstanceOfSatisfying(
              TufaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNSUPPORTED))
          .hasMessageContainingAll(refused.get(), "engine=duckdb");
    }
  }
}

package dev.tufa.spark.sql;

import dev.tufa.jdbc.Tpch;
import dev.tufa.spark.LocalSpark;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The 22 TPC-H queries give on Spark what they give in DuckDB. */
@Tag("slow")
class TpchOnSparkTest {
  private static Tpch tpch;
  private static Connection tufa;

  @BeforeAll
  static void load(@TempDir Path data, @TempDir Path scratch) throws SQLException, IOException {
    tpch = new Tpch(0.02, data, scratch);
    tufa = tpch.connect(LocalSpark.engine());
  }

  @AfterAll
  static void close() throws SQLException {
    tufa.close();
    tpch.close();
  }

  @ParameterizedTest
  @MethodSource("dev.tufa.jdbc.Tpch#queries")
  void givesDuckDbsResult(int number) throws SQLException, IOException {
    tpch.assertSameResult(tufa, number);
  }
}

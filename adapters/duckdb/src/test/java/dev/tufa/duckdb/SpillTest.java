package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real spill takes half the machine's memory, so this starts from the words of DuckDB. */
class SpillTest {
  @ParameterizedTest
  @ValueSource(strings = {"File too large", "No space left on device"})
  void aSpillThatDoesNotFitNamesTheFolderAndTheCure(String why) {
    TufaException failure =
        EngineErrors.of(
            new SQLException(
                "IO Error: Could not write file \"duckdb_temp_storage_DEFAULT-0.tmp\": " + why));
    assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    assertThat(failure)
        .hasMessageContainingAll(why, "temporary folder", "Make room", "java.io.tmpdir");
  }
}

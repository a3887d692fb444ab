package dev.tufa.duckdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Deep SQL runs or is refused. On an ordinary thread's stack it would end the process. */
class DeepSqlTest {
  private final Database database = Database.open(List.of());

  @AfterEach
  void close() {
    database.close();
    database.scratch().close();
  }

  @Test
  void subqueriesNestAsDeepAsTheEngineAllows() {
    String sql = nested(450);

    long id = database.query(sql, rows -> rows.next() ? rows.getLong(1) : -1);

    assertThat(id).isEqualTo(450);
    assertThat(database.describe(sql)).hasSize(1);
  }

  @Test
  void deeperOnesAreRefused() {
    assertThatThrownBy(() -> database.execute(nested(1_200)))
        .hasMessageContaining("nests too deeply")
        .isInstanceOfSatisfying(
            TufaException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
  }

  private static String nested(int depth) {
    return "SELECT id + 1 AS id FROM (".repeat(depth) + "SELECT 0 AS id" + ")".repeat(depth);
  }
}

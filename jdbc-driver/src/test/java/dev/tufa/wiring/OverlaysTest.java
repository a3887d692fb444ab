package dev.tufa.wiring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.Internals;
import dev.tufa.ScriptedLlm;
import dev.tufa.Tufa;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.planner.engine.Engine;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;

class OverlaysTest {
  private static final class Pretender implements Overlay {
    private int closes;

    @Override
    public String name() {
      return "elsewhere";
    }

    @Override
    public Engine over(DuckDbEngine local) {
      return DuckDbEngine.open(List.of());
    }

    @Override
    public void close() {
      closes++;
    }
  }

  @Test
  void anApplicationsClusterWinsOverTheSettingAndIsLetGoOnce() throws SQLException {
    var cluster = new Pretender();
    Tufa.Builder builder = Tufa.builder().llm(new ScriptedLlm()).set("engine", "local[3]");
    try (Tufa tufa = Internals.build(builder, cluster)) {
      assertThat(
              tufa.query("SELECT value FROM tufa.settings WHERE name = 'engine'")
                  .list(String.class)
                  .rows())
          .containsExactly("elsewhere");
      assertThat(cluster.closes).isZero();
    }
    assertThat(cluster.closes).isOne();
  }
}

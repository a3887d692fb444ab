package dev.tufa.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.settings.Settings;
import dev.tufa.duckdb.DuckDbEngine;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.connection.Backend;
import dev.tufa.jdbc.connection.GatewayConnection;
import dev.tufa.models.embedding.WordEmbedder;
import dev.tufa.models.hosted.SuppliedLlm;
import dev.tufa.wiring.Parts;
import dev.tufa.wiring.Supplied;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A process that runs for long holds no more than it did at the start. */
@Tag("slow")
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class NoLeaksTest {
  private static final int STATEMENTS = 10_000;

  /** Enough to load every class, and to fill the connection's history. */
  private static final int WARM_UP = 1_500;

  private static final String TEMPORARY = "java.io.tmpdir";

  private final String usualTemporary = System.getProperty(TEMPORARY);
  private final Churn churn = new Churn();
  @TempDir Path data;
  @TempDir Path scratch;
  @TempDir Path temporary;
  private DuckDbEngine engine;

  @BeforeEach
  void prepare() throws Exception {
    System.setProperty(TEMPORARY, temporary.toString());
    Files.writeString(data.resolve("notes.csv"), "id,body\n1,red hat\n2,blue cup\n3,red pen\n");
    // DuckDB cannot read this one as it lies, so each engine makes a temporary copy.
    Files.writeString(data.resolve("wide.csv"), "id,body\n1,red hat\n", StandardCharsets.UTF_16);
  }

  @AfterEach
  void restore() {
    System.setProperty(TEMPORARY, usualTemporary);
  }

  @Test
  void statementsAndCancellationsLeaveNothingBehind() throws Exception {
    try (var hosted = new LoopbackLlm();
        Parts parts = parts();
        Connection lasting = connect(parts)) {
      work(WARM_UP, lasting, () -> connect(parts), hosted);
      Footprint before = Footprint.of(engine, temporary);
      work(STATEMENTS, lasting, () -> connect(parts), hosted);
      Footprint after = Footprint.of(engine, temporary);

      var softly = new SoftAssertions();
      // Pools keep a few idle threads and sockets, by how the work happened to overlap.
      softly.assertThat(after.threads()).as("threads").isLessThan(before.threads() + 10);
      softly.assertThat(after.openFiles()).as("files").isLessThan(before.openFiles() + 10);
      softly.assertThat(after.temporaryFiles()).as("temporary").isEqualTo(before.temporaryFiles());
      // The caches of answers and of types grow by 3 to 5 MB, on the way to their own limits.
      softly.assertThat(after.heapBytes() - before.heapBytes()).as("heap").isLessThan(8_000_000);
      softly
          .assertThat(after.arrowObjects())
          .as("Arrow")
          .isLessThanOrEqualTo(before.arrowObjects());
      softly
          .assertThat(after.workspaces())
          .as("workspaces")
          .isLessThanOrEqualTo(before.workspaces());
      softly.assertThat(after.engineTables()).as("DuckDB's tables").isZero();
      softly
          .assertThat(after.engineBytes() - before.engineBytes())
          .as("DuckDB")
          .isLessThan(1_000_000);
      softly.assertAll();
    }
  }

  private void work(
      int statements, Connection lasting, Callable<Connection> opener, LoopbackLlm hosted)
      throws Exception {
    for (int turn = 0; turn < statements; turn++) {
      churn.run(turn, lasting, opener);
      if (turn % 10 == 0) {
        churn.cancel(turn / 10, opener);
      }
      if (turn % 250 == 0) {
        // This one opens and closes an engine, a store and a model of its own.
        try (Connection alone = hosted.connect(data, scratch, "mode=exact", "small=none")) {
          String sql = "SELECT id FROM wide WHERE body || %s MEANS 'is red'".formatted(turn);
          assertThat(alone.createStatement().executeQuery(sql).next()).isTrue();
        }
      }
    }
  }

  private Parts parts() {
    return new Parts(
        List.of(data.toString()),
        Settings.DEFAULTS
            .with("mode", "exact")
            .with("small", "none")
            .with("store", scratch.resolve("lasting").toString()),
        Map.of(),
        new Supplied(
            Optional.of(new SuppliedLlm("scripted", churn.llm(), true)),
            Optional.of(new WordEmbedder()),
            List.of(opened -> engine = opened)));
  }

  private static Connection connect(Parts parts) {
    return new GatewayConnection("jdbc:tufa:", new Backend(parts.newSession(), true, () -> {}));
  }
}

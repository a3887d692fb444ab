package dev.tufa.jdbc;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections of one process share their models, their limit of concurrency and their store. */
@Tag("slow")
class ManyConnectionsTest {
  private static final int CONNECTIONS = 100;
  private static final int TEXTS = 200;
  private static final int LIMIT = 3;

  @TempDir Path folder;

  /** With the number in it, each connection's statement is another, about the same texts. */
  @ParameterizedTest
  @ValueSource(strings = {"", " AND id >= %s"})
  void payOnceAndKeepToOneLimit(String condition) throws Exception {
    Path notes = folder.resolve("notes.csv");
    Files.writeString(
        notes,
        IntStream.rangeClosed(1, TEXTS)
            .mapToObj(i -> i + ",note " + i + (i > 150 ? " late" : ""))
            .collect(joining("\n", "id,text\n", "")));
    ExecutorService threads = Executors.newFixedThreadPool(CONNECTIONS);
    var together = new CyclicBarrier(CONNECTIONS);
    try (var llm = new LoopbackLlm()) {
      List<Callable<Integer>> clients = new ArrayList<>();
      for (int i = 0; i < CONNECTIONS; i++) {
        String sql =
            "SELECT COUNT(*) FROM notes WHERE text MEANS 'is late'" + condition.formatted(i);
        Connection connection = llm.connect(notes, folder, "mode=exact", "concurrency=" + LIMIT);
        clients.add(
            () -> {
              try (connection;
                  var statement = connection.createStatement()) {
                together.await();
                ResultSet count = statement.executeQuery(sql);
                count.next();
                return count.getInt(1);
              }
            });
      }
      for (Future<Integer> count : threads.invokeAll(clients)) {
        assertThat(count.get()).isEqualTo(50);
      }
      assertThat(llm.items()).isEqualTo(TEXTS);
      assertThat(llm.mostAtOnce()).isLessThanOrEqualTo(LIMIT);
    } finally {
      threads.shutdown();
    }
  }
}

package dev.tufa.jdbc.server.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ticker;
import dev.tufa.core.settings.Layers;
import dev.tufa.jdbc.LoopbackLlm;
import dev.tufa.jdbc.connection.Backend;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ClientsTest {
  private static final Limits LIMITS =
      new Limits(2, 2, Duration.ofMinutes(30), Duration.ofSeconds(30), Duration.ZERO);

  private final AtomicLong now = new AtomicLong();
  @TempDir Path scratch;
  private LoopbackLlm llm;
  private Clients clients;

  @BeforeEach
  void start() throws IOException {
    llm = new LoopbackLlm();
    Map<String, String> environment = llm.environment(scratch);
    var ticker =
        new Ticker() {
          @Override
          public long read() {
            return now.get();
          }
        };
    clients =
        new Clients(
            asked ->
                Backend.open(List.of(), new Layers(environment).resolve(List.of()), environment),
            LIMITS,
            task -> new Thread(task).start(),
            ticker);
    clients.open("a", Map.of());
  }

  @AfterEach
  void stop() {
    clients.close();
    llm.close();
  }

  private void pass(Duration time) {
    now.addAndGet(time.toNanos());
    clients.sweep();
  }

  @Test
  void cancelsOnlyWhatNobodyWaitsFor() {
    CompletableFuture<Void> asked = llm.hang();
    List<Work> works =
        Stream.of("refund", "thanks")
            .map(
                word ->
                    clients.with(
                        "a",
                        client ->
                            client.start(
                                client.newStatement(Optional.empty()),
                                Order.of("SELECT 'a refund' MEANS '" + word + "'", List.of(), 0))))
            .toList();
    asked.join();
    pass(Duration.ofSeconds(29));
    assertThat(works.get(0).endsWithin(Duration.ZERO)).isFalse();
    pass(Duration.ofSeconds(29));
    assertThatThrownBy(works.get(1)::collect).hasMessageContaining("cancelled");
    llm.resume();
    assertThat(works.get(0).pages().next(9).rows()).containsExactly(List.of(true));
  }

  @Test
  void boundsConnectionsAndFreesIdleOnes() {
    clients.open("b", Map.of());
    clients.open("b", Map.of());
    assertThatThrownBy(() -> clients.open("c", Map.of())).hasMessageContaining("most connections");
    clients.with(
        "b",
        client -> {
          pass(LIMITS.idle());
          return client;
        });
    assertThatThrownBy(() -> clients.with("a", Client::gateway))
        .hasMessageContaining("Connect again");
    assertThat(clients.with("b", Client::gateway)).isNotNull();
    clients.open("c", Map.of());
  }

  @Test
  void boundsOpenStatements() {
    Client client = clients.with("a", same -> same);
    int first = client.newStatement(Optional.empty());
    client.newStatement(Optional.empty());
    assertThatThrownBy(() -> client.newStatement(Optional.empty()))
        .hasMessageContaining("at most 2 statements");
    client.release(first);
    client.newStatement(Optional.empty());
  }
}

package dev.tufa.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class InterruptWatchTest {
  @Test
  void cancelsWorkThatIgnoresAnInterrupt() {
    var cancelled = new CompletableFuture<Boolean>();
    try (var unused = InterruptWatch.start(() -> cancelled.complete(true))) {
      Thread.currentThread().interrupt();
      // Unlike join, this leaves the thread's flag set, as native code does.
      while (!cancelled.isDone()) {
        Thread.onSpinWait();
      }
    }
    assertThat(Thread.interrupted()).isTrue();
  }
}

package dev.tufa.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.Cancellation;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class DetachedTest {
  private final Cancellation cancellation = new Cancellation();
  private final CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
  private final CountDownLatch gate = new CountDownLatch(1);

  @Test
  void aCancelledStatementLeavesALoadToFinish() {
    assertThatThrownBy(() -> Detached.finishing(this::cancelAndWait, cancellation))
        .hasMessageContaining("cancelled");
    gate.countDown();
    assertThat(interrupted.join()).isFalse();
  }

  @Test
  void aCancelledStatementInterruptsARequest() {
    assertThatThrownBy(() -> Detached.interruptible(this::cancelAndWait, cancellation))
        .hasMessageContaining("cancelled");
    assertThat(interrupted.join()).isTrue();
  }

  private boolean cancelAndWait() {
    cancellation.cancel();
    try {
      gate.await();
      return interrupted.complete(false);
    } catch (InterruptedException e) {
      return interrupted.complete(true);
    }
  }
}

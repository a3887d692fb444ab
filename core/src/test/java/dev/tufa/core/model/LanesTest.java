package dev.tufa.core.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LanesTest {
  private final Lanes lanes = new Lanes();

  /** Starts a thread that wants a lane, and returns once it has had one or is waiting. */
  private Thread queue(int limit) {
    var thread =
        new Thread(
            () -> {
              try {
                lanes.enter(limit).close();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              }
            });
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    return thread;
  }

  @Test
  void aRequestWaitsForAFreeLane() throws InterruptedException {
    Lanes.Lane taken = lanes.enter(1);
    Thread second = queue(1);
    assertThat(second.isAlive()).isTrue();
    taken.close();
    second.join();
  }

  @Test
  void theHighestLimitHoldsWhileItsRequestIsInHand() throws InterruptedException {
    lanes.enter(1);
    assertThat(queue(2).isAlive()).isFalse();
    Thread third = queue(1);
    assertThat(third.isAlive()).isTrue();
    third.interrupt();
    third.join();
  }
}

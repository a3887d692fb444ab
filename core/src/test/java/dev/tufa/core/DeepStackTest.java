package dev.tufa.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DeepStackTest {
  @Test
  void anInterruptOfTheCallerIsPassedOnAndKept() {
    Thread caller = Thread.currentThread();
    var told = new CompletableFuture<String>();

    String result =
        DeepStack.run(
            () -> {
              caller.interrupt();
              return told.join();
            },
            () -> told.complete("stopped"));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(result).isEqualTo("stopped");
  }
}

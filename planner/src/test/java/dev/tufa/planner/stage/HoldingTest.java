package dev.tufa.planner.stage;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import org.junit.jupiter.api.Test;

class HoldingTest {
  @Test
  void textsThatTheHeapCannotHoldAreRefusedWithTheCure() {
    Holding.check(100_000, 10_000_000, 1L << 30);

    assertThatThrownBy(() -> Holding.check(5_000_000, 500_000_000, 1L << 30))
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll("12,397 MB", "1,024 MB", "give the driver more memory");
  }
}

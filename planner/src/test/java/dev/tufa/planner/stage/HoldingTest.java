package dev.tufa.planner.stage;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tufa.core.TufaException;
import org.junit.jupiter.api.Test;

class HoldingTest {
  @Test
  void aMillionPairsOfAFewTextsFitInAGigabyte() {
    long needed = Holding.bytesOfPairs(1_000_000) + Holding.bytesOfTexts(4_000, 400_000);
    assertThatCode(() -> Holding.check("A join", needed, 1L << 30)).doesNotThrowAnyException();
  }

  @Test
  void textsThatTheHeapCannotHoldAreRefusedWithTheCure() {
    Holding.check("RESOLVE", Holding.bytesOfTexts(100_000, 10_000_000), 1L << 30);

    assertThatThrownBy(
            () -> Holding.check("RESOLVE", Holding.bytesOfTexts(5_000_000, 500_000_000), 1L << 30))
        .isInstanceOf(TufaException.class)
        .hasMessageContainingAll(
            "RESOLVE holds", "12,397 MB", "1,024 MB", "give the driver more memory");
  }
}

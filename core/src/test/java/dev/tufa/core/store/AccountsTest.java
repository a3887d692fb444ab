package dev.tufa.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Unanswered;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AccountsTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private final AnswerStore store = AnswerStore.open(Optional.empty());

  @AfterEach
  void close() {
    store.close();
  }

  private DailyBudget at(Instant now, Budget limit) {
    return new DailyBudget(limit, store.accounts(), Clock.fixed(now, ZoneId.of("Asia/Tokyo")));
  }

  private static PastStatement statement(String id) {
    return new PastStatement(
        id,
        NOON,
        "SELECT ?",
        Optional.of("data"),
        "embedded",
        "certified",
        new PastStatement.Cost(1, 2, 3, new Bill(4, 0.5, true), Duration.ofMillis(6)),
        "proved",
        Optional.of(new Promise.Proved(0.9, 0.8, 0.7)));
  }

  @Test
  void aDayCountsEveryUserAndEndsAtMidnightUtc() {
    at(NOON, Budget.NONE).charge(new Bill(60, 0.25, false));
    at(NOON, Budget.ofTokens(100)).charge(new Bill(10, 0.25, false));
    Instant midnight = NOON.plus(Duration.ofHours(12));
    assertThat(at(midnight.minusMillis(1), Budget.ofTokens(100)).left())
        .isEqualTo(Budget.ofTokens(30));
    assertThat(at(NOON, Budget.ofDollars(2)).left()).isEqualTo(Budget.ofDollars(1.5));
    assertThat(at(midnight, Budget.ofTokens(100)).left()).isEqualTo(Budget.ofTokens(100));
  }

  @Test
  void spentDollarsDoNotStopAFreeModel() {
    DailyBudget daily = at(NOON, Budget.ofDollars(1));
    daily.charge(new Bill(10, 2, false));
    assertThat(daily.left().allows(new Bill(1_000, 0, false))).isTrue();
    assertThat(daily.left().allows(new Bill(1, 1e-6, false))).isFalse();
  }

  @Test
  void keepsOnlyTheLatestAndNoText() {
    var failure = Unanswered.of("is red", List.of("a", "b"), "it answered \"a\", which is wrong");
    for (int i = 0; i <= Accounts.MOST_STATEMENTS; i++) {
      store.accounts().add(statement("q" + i), Collections.nCopies(6, failure));
    }
    assertThat(store.accounts().statements())
        .hasSize(Accounts.MOST_STATEMENTS)
        .startsWith(statement("q1"));
    assertThat(store.accounts().failures())
        .hasSize(Accounts.MOST_FAILURES)
        .endsWith(
            new PastStatement.Failure(
                "q" + Accounts.MOST_STATEMENTS,
                new Unanswered(
                    Optional.empty(),
                    List.of(),
                    failure.hashes(),
                    "it answered ?, which is wrong")));
  }
}

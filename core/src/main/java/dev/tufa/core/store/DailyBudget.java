package dev.tufa.core.store;

import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.settings.Settings;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** The most that all the users of a store may spend in one day, by UTC. */
public record DailyBudget(Budget limit, Accounts accounts, Clock clock) {
  public static DailyBudget of(Settings settings, AnswerStore store) {
    return new DailyBudget(
        settings.get(Settings.DAILY_BUDGET), store.accounts(), Clock.systemUTC());
  }

  /** Counts a reply, even if there is no limit here, since another user may have one. */
  public void charge(Bill bill) {
    if (bill.tokens() > 0) {
      accounts.charge(today(), bill);
    }
  }

  /** What is left at this moment. */
  public Budget left() {
    return limit.equals(Budget.NONE) ? limit : limit.after(accounts.spentOn(today()));
  }

  /** As {@link Budget#shortfall}. */
  public String shortfall() {
    return "the daily_budget of %s, which all users of this store share, has %s left today. Wait until 00:00 UTC, raise daily_budget where the connection is set up"
        .formatted(limit, left());
  }

  private LocalDate today() {
    return LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC);
  }
}

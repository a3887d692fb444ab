package dev.tufa.agent.conversation;

import dev.tufa.agent.event.Event;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.store.DailyBudget;

/** The one budget of a question, and the day's, at the price of the model's turns. */
record Purse(Budget budget, DailyBudget daily, Price price) {
  /** What a reply is taken to need, before it is known. */
  private static final int REPLY_TOKENS = 500;

  Budget left(Bill spent) {
    return budget.after(spent);
  }

  Bill bill(Usage usage) {
    return Bill.of(usage, price);
  }

  /** Counts a turn for the day. A statement counts itself. */
  void charge(Bill bill) {
    daily.charge(bill);
  }

  void checkAffords(Bill spent, long promptTokens) {
    Bill next = bill(new Usage(promptTokens, REPLY_TOKENS));
    String needs =
        "The model's next turn needs about %s (%s), and "
            .formatted(Figures.count(next.tokens(), "token"), Figures.dollars(next.dollars()));
    if (!left(spent).allows(next)) {
      throw new Halt(
          Event.Cause.BUDGET,
          needs
              + "the question has %s left of its budget of %s. Raise the setting budget, or ask to go on, which starts a new one."
                  .formatted(left(spent), budget));
    } else if (!daily.left().allows(next)) {
      throw new Halt(Event.Cause.BUDGET, needs + daily.shortfall() + ".");
    }
  }
}

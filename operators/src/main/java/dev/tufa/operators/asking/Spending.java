package dev.tufa.operators.asking;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.store.DailyBudget;
import dev.tufa.cost.Pace;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.stage.Paces;

/**
 * Holds a statement to its budget and the day's, correcting estimates by what the replies so far
 * took.
 */
final class Spending {
  private final Budget budget;
  private final DailyBudget daily;
  private final Meter meter;
  private final Respondent respondent;
  private final Paces paces;
  private volatile Pace pace = Pace.UNMEASURED;

  Spending(StatementContext context, Respondent respondent) {
    this.paces = new Paces(context.store());
    this.respondent = respondent;
    this.budget = context.settings().budget();
    this.daily = DailyBudget.of(context.settings(), context.store());
    this.meter = context.meter();
  }

  /** Records a reply as it arrives, on any thread. */
  void pay(int judgments, Usage usage) {
    if (respondent.small()) {
      meter.spentOnSmall(respondent.bill(usage));
    } else {
      meter.spent(judgments, usage);
    }
    daily.charge(respondent.bill(usage));
  }

  Respondent respondent() {
    return respondent;
  }

  /** Learns from a reply, since a model that thinks first can take many times the estimate. */
  void observe(Pace reply) {
    if (reply.actual().total() > 0) {
      pace = pace.plus(reply);
      paces.add(respondent.llm().profile().id(), reply);
    }
  }

  boolean isMeasured() {
    return pace.actual().total() > 0;
  }

  boolean allows(Usage estimate) {
    Bill needed = respondent.bill(pace.corrected(estimate));
    return budget.allows(meter.bill().plus(needed)) && daily.left().allows(needed);
  }

  TufaException refusal(Usage estimate, Errand errand) {
    Bill needed = respondent.bill(pace.corrected(estimate));
    Bill spent = meter.bill();
    String need =
        spent.tokens() == 0
            ? "about " + describe(needed)
            : "about %s beyond the %s it has spent".formatted(describe(needed), describe(spent));
    // The day's limit is named first, since raising the statement's would not help.
    String cause = daily.left().allows(needed) ? budget.shortfall() : daily.shortfall();
    String message =
        "The statement needs %s, and %s, or narrow the input with an ordinary condition. %s"
            .formatted(need, cause, errand.advice());
    String kept = spent.tokens() > 0 ? " The answers so far are kept, and not paid for again." : "";
    return new TufaException(ErrorCode.BUDGET_EXCEEDED, message.strip() + kept);
  }

  private static String describe(Bill bill) {
    return Figures.count(bill.tokens(), "token")
        + (bill.dollars() > 0 ? " (" + Figures.dollars(bill.dollars()) + ")" : "");
  }
}

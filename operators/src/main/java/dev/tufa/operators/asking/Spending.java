package dev.tufa.operators.asking;

import dev.tufa.core.ErrorCode;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Bill;
import dev.tufa.core.meter.Budget;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Usage;

/** Holds a statement to its budget, correcting estimates by what the replies so far took. */
final class Spending {
  private final Budget budget;
  private final Meter meter;
  private final Respondent respondent;
  private Usage estimated = Usage.NONE;
  private Usage actual = Usage.NONE;

  Spending(Budget budget, Meter meter, Respondent respondent) {
    this.respondent = respondent;
    this.budget = budget;
    this.meter = meter;
  }

  Respondent respondent() {
    return respondent;
  }

  /** Learns from a reply, since a model that thinks first can take many times the estimate. */
  void observe(Usage estimate, Usage usage) {
    if (usage.total() > 0) {
      estimated = estimated.plus(estimate);
      actual = actual.plus(usage);
    }
  }

  boolean allows(Usage estimate) {
    return budget.allows(meter.bill().plus(respondent.bill(corrected(estimate))));
  }

  TufaException refusal(Usage estimate, Errand errand) {
    Bill needed = respondent.bill(corrected(estimate));
    Bill spent = meter.bill();
    String need =
        spent.tokens() == 0
            ? "about " + describe(needed)
            : "about %s beyond the %s it has spent".formatted(describe(needed), describe(spent));
    String message =
        "The statement needs %s, and its budget is %s. Raise the setting budget, or narrow the input with an ordinary condition. %s"
            .formatted(need, budget, errand.advice());
    String kept = spent.tokens() > 0 ? " The answers so far are kept, and not paid for again." : "";
    return new TufaException(ErrorCode.BUDGET_EXCEEDED, message.strip() + kept);
  }

  private Usage corrected(Usage estimate) {
    if (estimated.total() == 0) {
      return estimate;
    }
    return new Usage(
        (long) Math.ceil((double) estimate.input() * actual.input() / estimated.input()),
        (long) Math.ceil((double) estimate.output() * actual.output() / estimated.output()));
  }

  private static String describe(Bill bill) {
    return Figures.count(bill.tokens(), "token")
        + (bill.dollars() > 0 ? " (" + Figures.dollars(bill.dollars()) + ")" : "");
  }
}

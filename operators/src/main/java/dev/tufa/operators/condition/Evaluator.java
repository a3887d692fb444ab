package dev.tufa.operators.condition;

import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Evaluates a condition as far as the answers allow, and finds the cheapest way to go on.
 *
 * <p>A filter cares only whether its condition is TRUE. Passing each NOT down to the parts, by De
 * Morgan's laws, turns SQL's three values into two: a part either has the wanted value or, being
 * the opposite or NULL, has not. So {@code p AND NULL} is settled without asking about p.
 *
 * <p>The operands of an AND or an OR are taken in order of cost over the chance of ending it, which
 * is the cheapest order for independent operands (Hellerstein and Stonebraker, "Predicate
 * Migration", 1993).
 */
final class Evaluator {
  /** Says how a question stands for a row that has a text for it. */
  interface Source {
    Outlook outlook(Condition.Means means, int row, boolean wanted);
  }

  private final DistinctRows input;
  private final Source source;

  Evaluator(DistinctRows input, Source source) {
    this.input = input;
    this.source = source;
  }

  /** The outlook for the condition having the wanted value. */
  Outlook outlook(Condition condition, int row, boolean wanted) {
    if (condition instanceof Condition.Means means) {
      return input.code(means.column(), row) == DistinctRows.NULL
          ? Outlook.of(false)
          : source.outlook(means, row, wanted);
    } else if (condition instanceof Condition.Given given) {
      return Outlook.of(Boolean.toString(wanted).equals(input.text(given.column(), row)));
    } else if (condition instanceof Condition.Not not) {
      return outlook(not.operand(), row, !wanted);
    } else if (condition instanceof Condition.And and) {
      return junction(and.operands(), row, wanted, !wanted);
    }
    return junction(((Condition.Or) condition).operands(), row, wanted, wanted);
  }

  /** With {@code any}, one operand that has the wanted value is enough; else all must have it. */
  private Outlook junction(List<Condition> operands, int row, boolean wanted, boolean any) {
    List<Outlook> open = new ArrayList<>(operands.size());
    for (Condition operand : operands) {
      Outlook outlook = outlook(operand, row, wanted);
      if (!outlook.settled()) {
        open.add(outlook);
      } else if (outlook.passes() == any) {
        return outlook;
      }
    }
    if (open.isEmpty()) {
      return Outlook.of(!any);
    }
    ToDoubleFunction<Outlook> ends = outlook -> any ? outlook.chance() : 1 - outlook.chance();
    open.sort(Comparator.comparingDouble(outlook -> outlook.cost() / ends.applyAsDouble(outlook)));
    double goesOn = 1;
    double cost = 0;
    for (Outlook outlook : open) {
      cost += goesOn * outlook.cost();
      goesOn *= 1 - ends.applyAsDouble(outlook);
    }
    return new Outlook(any ? 1 - goesOn : goesOn, cost, open.get(0).next());
  }
}

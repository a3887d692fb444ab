package dev.tufa.operators.filter;

import dev.tufa.core.question.Answer;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.condition.Judge;
import java.util.Arrays;
import java.util.function.Supplier;

/** Labels the rows that depend on a question: accepted if the condition is TRUE, else rejected. */
public final class ConditionOracle implements Oracle {
  private final Judge judge;
  private final Judge.Beliefs beliefs;
  private final Supplier<Errand> errand;
  private final int[] rows;
  private final long[] weights;

  public ConditionOracle(
      Judge judge, DistinctRows input, Judge.Beliefs beliefs, Supplier<Errand> errand) {
    this.judge = judge;
    this.beliefs = beliefs;
    this.errand = errand;
    this.rows = judge.rows();
    this.weights = Arrays.stream(rows).mapToLong(input::weight).toArray();
  }

  @Override
  public long[] weights() {
    return weights;
  }

  @Override
  public int[] answers() {
    return Arrays.stream(rows).map(this::label).toArray();
  }

  @Override
  public void ask(int[] chosen, long later) {
    int[] inputRows = Arrays.stream(chosen).map(row -> rows[row]).toArray();
    judge.settle(inputRows, beliefs, errand.get().followedBy(later));
  }

  private int label(int row) {
    if (!judge.settled(row)) {
      return Ledger.UNKNOWN;
    }
    return judge.answer(row).equals(Answer.YES) ? Claim.ACCEPTED : Claim.REJECTED;
  }
}

package dev.tufa.operators.filter;

import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.condition.Judge;
import java.util.List;
import java.util.stream.IntStream;

/** Decides which rows pass one condition. */
public final class FilterStage {
  private final StatementContext context;
  private final Asker asker;
  private final DistinctRows input;
  private final Judge judge;

  public FilterStage(
      StatementContext context,
      Asker asker,
      Condition condition,
      DistinctRows input,
      double share) {
    this.context = context;
    this.asker = asker;
    this.input = input;
    this.judge = new Judge(condition, input, asker);
  }

  public List<Answer> run() {
    int texts = judge.countTexts(judge.rows());
    context.meter().sawTexts(texts);
    context.meter().reused(texts - judge.countTexts(judge.unsettled(judge.rows())));
    judge.settleAll(Errand.PLAIN);
    judge.parts().forEach(part -> asker.warnOfFailures(part.sheet()));
    context.meter().promise(Promise.EXACT);
    return IntStream.range(0, input.size()).mapToObj(judge::answer).toList();
  }
}

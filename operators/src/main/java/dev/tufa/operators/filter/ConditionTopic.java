package dev.tufa.operators.filter;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Cascades;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.condition.BoundCondition;
import dev.tufa.operators.condition.Conditions;
import dev.tufa.operators.condition.Judge;
import dev.tufa.operators.routing.Bindings;
import dev.tufa.operators.routing.Leaning;
import dev.tufa.operators.routing.Router;
import dev.tufa.operators.routing.Topic;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A condition, for a cascade whose rows the workers hold. */
public record ConditionTopic(
    StatementContext context, Asker asker, Condition condition, List<Claim> claims)
    implements Topic {
  @Override
  public List<String> name() {
    return List.of(
        "bulk filter",
        claims.stream().map(Claim::name).toList().toString(),
        Conditions.spell(condition));
  }

  @Override
  public Set<Question> questions() {
    return Conditions.questions(condition)
        .map(Condition.Means::question)
        .collect(Collectors.toSet());
  }

  @Override
  public List<Leaning> leanings() {
    return ConditionGuesser.THRESHOLDS.stream().mapToObj(Leaning::new).toList();
  }

  @Override
  public int labels() {
    return 2;
  }

  @Override
  public Answer answer(int label) {
    return Answer.of(label == Claim.ACCEPTED);
  }

  @Override
  public boolean pays(int rows, double risk) {
    return Cascades.forFilter(context.settings(), risk).pays(rows);
  }

  @Override
  public Given given(Bindings bindings) {
    return new BoundCondition(condition, bindings);
  }

  @Override
  public void rehearse(
      StatementContext guessing, DistinctRows sample, double risk, Fingerprint key) {
    FilterCascade.rehearse(guessing, asker, condition, sample, claims, risk, key);
  }

  @Override
  public Router read(DataInput in) throws IOException {
    return ConditionRouter.read(in, condition);
  }

  @Override
  public void promise(Ledger ledger) {
    context.meter().promise(FilterStage.promise(context.settings()));
  }

  @Override
  public Panel open(StatementContext guessing, DistinctRows rows) {
    var judge = new Judge(condition, rows, asker);
    return new Panel() {
      @Override
      public Oracle oracle(Supplier<Errand> errand) {
        return new ConditionOracle(judge, rows, Judge.Beliefs.SELECTIVITY, errand);
      }

      @Override
      public Answer answer(int row) {
        return judge.answer(row);
      }

      @Override
      public Usage estimate(int[] chosen) {
        return judge.estimate(chosen);
      }

      @Override
      public Router fit() {
        return ConditionRouter.fit(guessing, condition, judge);
      }

      @Override
      public void warnOfFailures() {
        judge.parts().forEach(part -> asker.warnOfFailures(part.sheet()));
      }
    };
  }
}

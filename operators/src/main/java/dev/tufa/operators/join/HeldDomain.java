package dev.tufa.operators.join;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.Pairing;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Supplier;

/** A join whose sides are in memory. */
final class HeldDomain implements Domain {
  private final StatementContext context;
  private final Asker asker;
  private final Space space;
  private final Space audited;
  private final Verdicts verdicts;

  HeldDomain(StatementContext context, Asker asker, Question.Match question, JoinInput input) {
    this.context = context;
    this.asker = asker;
    this.space = Space.of(input);
    this.audited = input.kept() == JoinInput.Kept.RIGHT ? space.mirror() : space;
    this.verdicts = new Verdicts(context, asker, question, space.left.texts(), space.right.texts());
  }

  @Override
  public Verdicts verdicts() {
    return verdicts;
  }

  @Override
  public Extent extent() {
    return audited.extent();
  }

  @Override
  public Fingerprint fingerprint() {
    return audited.fingerprint();
  }

  @Override
  public JoinCosts costs(double risk) {
    return Pricing.of(context, asker, audited, verdicts, risk);
  }

  @Override
  public void sweep(Errand errand) {
    new Sweep(context, asker, space, verdicts).all(errand);
  }

  @Override
  public SortedMap<Long, Answer> learnTaught() {
    SortedMap<Long, Answer> taught = Taught.within(context, verdicts.question(), space);
    taught.forEach(verdicts::keep);
    return taught;
  }

  @Override
  public void search(Supplier<JoinGoal> goals) {
    new Search(context, space, verdicts).run(goals.get());
  }

  @Override
  public Covered covered() {
    return new HeldCovered(audited, verdicts);
  }

  @Override
  public List<Pairing> pairings() {
    return verdicts.pairings();
  }

  @Override
  public long[] save() {
    return verdicts.matches();
  }

  @Override
  public void restore(long[] saved) {
    Arrays.stream(saved).forEach(pair -> verdicts.put(pair, Answer.YES));
  }
}

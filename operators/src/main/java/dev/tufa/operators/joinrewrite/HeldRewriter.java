package dev.tufa.operators.joinrewrite;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.join.Pricing;
import dev.tufa.operators.join.Space;
import dev.tufa.operators.rewrite.Proposals;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Rewrites a join whose sides are in memory. */
final class HeldRewriter implements JoinRewriter {
  private static final int TRIAL_PARTNERS = 8;

  /** The split that would save the most, for pricing one before it is known. */
  private static final Split BEST_SPLIT = new Split(List.of("one", "other"), true);

  private final StatementContext context;
  private final Asker asker;
  private final Subject join;
  private final Effort effort;
  private final Proposals proposals;
  private final Supplier<JoinCosts> priced;

  HeldRewriter(
      StatementContext context,
      Asker asker,
      Question.Match question,
      JoinInput input,
      Effort effort) {
    this.context = context;
    this.asker = asker;
    this.join = new Subject(question, Space.of(input), input.kept());
    this.effort = effort;
    this.proposals = new Proposals(context, effort);
    this.priced =
        Suppliers.memoize(
            () -> Pricing.of(context, asker, join.ordinary(), join.verdicts(context, asker), 1));
  }

  @Override
  public Fingerprint fingerprint() {
    return join.audited().fingerprint();
  }

  @Override
  public Optional<Attempt> onKeys(Function<String, Optional<Keyer>> reader, double share) {
    Space space = join.audited();
    var outlook =
        new JoinCosts.Outlook(Math.max(space.left.size(), space.right.size()), space.left.size());
    return costs(share)
        .flatMap(
            costs ->
                propose(new Question.Rewrite(join.question()), costs.saving(outlook, 0))
                    .flatMap(
                        sql ->
                            reader
                                .apply(sql)
                                .map(
                                    keyer ->
                                        new Scheme(
                                            "cleaned keys", sql, true, keyer, outlook, 0, 0)))
                    .flatMap(scheme -> attempt(scheme, costs)));
  }

  @Override
  public Optional<Attempt> onClasses(double share) {
    return costs(share)
        .flatMap(
            costs -> {
              Scheme best = scheme(BEST_SPLIT);
              return propose(
                      new Question.Decompose(join.question().instruction()),
                      costs.saving(best.outlook(), best.tokens()))
                  .flatMap(Split::read)
                  .flatMap(split -> attempt(scheme(split), costs));
            });
  }

  @Override
  public Optional<Attempt> onLabels(double share) {
    boolean labelsFirst = join.before().size() < join.after().size();
    Space space = labelsFirst ? join.space().mirror() : join.space();
    List<String> labels = space.right.texts();
    if (!LabelScheme.fits(labels, space.left.texts().size())) {
      return Optional.empty();
    }
    return costs(share)
        .flatMap(
            costs -> {
              var classes =
                  new Classification(context, join.question(), labels, List.of(space.left));
              var outlook = new JoinCosts.Outlook(space.left.size(), join.audited().left.size());
              return attempt(
                  LabelScheme.of(classes, labels, labelsFirst, outlook, classes.tokens()), costs);
            });
  }

  private Scheme scheme(Split split) {
    Space space = join.audited();
    var classes =
        new Classification(
            context, join.question(), split.labels(), List.of(space.left, space.right));
    Keyer keyer =
        (before, after) -> {
          List<Answer> all = classes.of(ImmutableList.copyOf(Iterables.concat(before, after)));
          return List.of(all.subList(0, before.size()), all.subList(before.size(), all.size()));
        };
    return new Scheme(
        "classes",
        split.describe(),
        split.same(),
        keyer,
        new JoinCosts.Outlook(split.density() * space.size(), space.left.size()),
        classes.tokens(),
        TRIAL_PARTNERS);
  }

  private Optional<String> propose(Question question, double saving) {
    List<List<String>> columns = List.of(join.before(), join.after());
    return JoinCosts.isWorthProposing(saving, proposals.tokens(question, columns))
        ? proposals.get(question, columns)
        : Optional.empty();
  }

  private Optional<Attempt> attempt(Scheme scheme, JoinCosts costs) {
    return costs.saving(scheme.outlook(), scheme.tokens()) > 0
        ? new Rewriting(context, asker, join, scheme, costs).run(effort.asks())
        : Optional.empty();
  }

  /** Empty if the join is not to be rewritten at all. */
  private Optional<JoinCosts> costs(double share) {
    if (!JoinRewriter.isAllowed(context.settings()) || join.space().small()) {
      return Optional.empty();
    }
    return Optional.of(priced.get().at(share * (1 - context.settings().get(Settings.CONFIDENCE))));
  }
}

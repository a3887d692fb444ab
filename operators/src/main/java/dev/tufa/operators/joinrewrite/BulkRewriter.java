package dev.tufa.operators.joinrewrite;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.JoinCosts;
import dev.tufa.operators.JoinInput;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.bulk.BulkAnswers;
import dev.tufa.operators.bulk.Page;
import dev.tufa.operators.forecast.Effort;
import dev.tufa.operators.join.BulkSide;
import dev.tufa.operators.join.BulkSpace;
import dev.tufa.operators.join.Extent;
import dev.tufa.operators.join.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Rewrites a join with a side that stays with the workers. Only a join to one list of labels can
 * be: the other schemes would need a key for each text on the driver.
 *
 * <p>Its outcome is not saved. The classification is, so a rerun retraces its steps for free.
 */
record BulkRewriter(
    StatementContext context,
    Asker asker,
    Question.Match question,
    JoinInput.InBulk input,
    Effort effort)
    implements JoinRewriter {
  @Override
  public Fingerprint fingerprint() {
    return input.left().fingerprint().then(input.right().fingerprint());
  }

  @Override
  public Optional<Attempt> onKeys(Function<String, Optional<Keyer>> reader, double share) {
    return Optional.empty();
  }

  @Override
  public Optional<Attempt> onClasses(double share) {
    return Optional.empty();
  }

  @Override
  public Optional<Attempt> onLabels(double share) {
    var extent = new Extent(input.left().size(), input.right().size(), input.pairs());
    boolean oneBlock = extent.pairs() == (long) extent.rows() * extent.others();
    if (!effort.asks()
        || !JoinRewriter.isAllowed(context.settings())
        || !oneBlock
        || extent.small()
        || Math.min(extent.rows(), extent.others()) > LabelScheme.MOST_LABELS) {
      return Optional.empty();
    }
    BulkSpace plain = BulkSpace.of(context, asker, question, input);
    BulkSpace space = extent.rows() < extent.others() ? plain.mirror() : plain;
    List<Page.Row> labels = new ArrayList<>();
    space.right().forEachWindow(labels::addAll);
    if (!LabelScheme.fits(Lists.transform(labels, BulkSide::text), space.left().size())) {
      return Optional.empty();
    }
    double risk = share * (1 - context.settings().get(Settings.CONFIDENCE));
    BulkSpace ordinary = input.kept() == JoinInput.Kept.RIGHT ? plain.mirror() : plain;
    BulkSpace audited = input.kept() == JoinInput.Kept.NEITHER ? space : ordinary;
    return attempt(space, labels, audited, ordinary.costs(context, asker, risk));
  }

  /** The space has the labels on its right. */
  private Optional<Attempt> attempt(
      BulkSpace space, List<Page.Row> labels, BulkSpace audited, JoinCosts costs) {
    List<String> names = labels.stream().map(BulkSide::text).toList();
    Space sample = space.piece(space.left().sample(Fingerprint.of("trial")), labels).space();
    var classes = new Classification(context, question, names, List.of(sample.left));
    int texts = space.left().size();
    Function<JoinCosts.Outlook, Scheme> schemes =
        outlook -> LabelScheme.of(classes, names, space.mirrored(), outlook, classes.tokens(texts));
    Scheme scheme = schemes.apply(new JoinCosts.Outlook(texts, audited.left().size()));
    if (costs.saving(scheme.outlook(), scheme.tokens()) <= 0) {
      return Optional.empty();
    }
    Scheme ofSample = schemes.apply(new JoinCosts.Outlook(sample.left.size(), sample.left.size()));
    var proof =
        new Proof(context, scheme, costs, space.verdicts(), input.kept(), audited.fingerprint());
    Proof.Finding<BulkInquiry> finding =
        proof.run(
            () -> Trial.run(ofSample, sample, space.verdicts(), context.settings(), proof.key),
            () -> {
              BulkAnswers answers = classes.of(space.left().rows());
              var guesses =
                  new BulkGuesses(input.engine().withLabels(!space.mirrored(), answers), labels);
              return new BulkInquiry(
                  context,
                  asker,
                  space,
                  guesses,
                  List.copyOf(answers.failures().keySet()),
                  audited.mirrored() != space.mirrored());
            });
    return Optional.of(
        proof.report(
            new Proof.Finding<>(
                finding.audited(), finding.standing().map(BulkInquiry::links), finding.byPairs()),
            Space.rowsName(audited.mirrored())));
  }
}

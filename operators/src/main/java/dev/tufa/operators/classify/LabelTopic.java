package dev.tufa.operators.classify;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Cascades;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.routing.Bindings;
import dev.tufa.operators.routing.Leaning;
import dev.tufa.operators.routing.Router;
import dev.tufa.operators.routing.Topic;
import java.io.DataInput;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A CLASSIFY, for a cascade whose rows the workers hold. Each row has a text of its own. */
public final class LabelTopic implements Topic {
  private final StatementContext context;
  private final Asker asker;
  private final Question.Classify question;
  private final Classes classes;
  private final Accuracy promise;
  private final double share;

  public LabelTopic(
      StatementContext context, Asker asker, Question.Classify question, double share) {
    this.context = context;
    this.asker = asker;
    this.question = question;
    this.classes = new Classes(question);
    this.promise = Accuracy.of(context.settings());
    this.share = share;
  }

  @Override
  public List<String> name() {
    return List.of("bulk classify", question.fingerprint().toString());
  }

  @Override
  public Set<Question> questions() {
    return Set.of(question);
  }

  @Override
  public List<Claim> claims() {
    return promise.claims();
  }

  @Override
  public List<Leaning> leanings() {
    return List.of(Leaning.NONE);
  }

  @Override
  public int labels() {
    return classes.size();
  }

  @Override
  public Answer answer(int label) {
    return classes.answer(label);
  }

  @Override
  public boolean pays(int rows, double risk) {
    return Cascades.forClassify(context.settings(), risk, question.labels().size()).pays(rows);
  }

  @Override
  public Given given(Bindings bindings) {
    Question asked = question;
    return (rows, row) -> bindings.find(asked, requireNonNull(rows.text(0, row)));
  }

  @Override
  public void rehearse(
      StatementContext guessing, DistinctRows sample, double risk, Fingerprint key) {
    new ClassifyStage(guessing, asker, question, classes, sample, share).rehearse();
  }

  @Override
  public Router read(DataInput in) throws IOException {
    return LabelRouter.read(in);
  }

  @Override
  public void promise(Ledger ledger) {
    context.meter().promise(promise);
    RareLabels.warning(classes, ledger, promise).ifPresent(context.meter()::warn);
  }

  @Override
  public Panel open(StatementContext guessing, DistinctRows rows) {
    var input = new WeightedTexts(rows);
    var texts = new Texts(input.texts());
    AnswerSheet sheet = asker.open(question, texts);
    return new Panel() {
      @Override
      public Oracle oracle(Supplier<Errand> errand) {
        return new LabelOracle(asker, sheet, classes, input, errand);
      }

      @Override
      public Answer answer(int row) {
        return requireNonNull(sheet.get(row));
      }

      @Override
      public Usage estimate(int[] chosen) {
        return asker.estimate(question, texts, chosen);
      }

      @Override
      public Router fit() {
        return LabelGuesser.router(guessing, input.texts(), classes, sheet);
      }

      @Override
      public void warnOfFailures() {
        asker.warnOfFailures(sheet);
      }
    };
  }
}

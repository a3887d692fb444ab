package dev.tufa.operators.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Audit;
import dev.tufa.operators.audit.Claim;
import dev.tufa.operators.audit.Ledger;
import dev.tufa.operators.cascade.Certification;
import dev.tufa.operators.cascade.Oracle;
import dev.tufa.operators.classify.Accuracy;
import dev.tufa.operators.stage.Checkpoints;
import dev.tufa.operators.stage.StageKey;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tests an expression in place of INFER, on the texts for which it has a value. */
final class ExpressionTrial implements Candidate, Oracle {
  private static final Errand ERRAND =
      new Errand("Testing a rewrite", "Setting mode=fast skips the audit.");
  private static final int AGREES = 0;
  private static final int DIFFERS = 1;

  private final StatementContext context;
  private final Asker asker;
  private final Asker ofStatement;
  private final Leeway leeway;
  private final Question.Extract question;
  private final DistinctRows input;
  private final int[] rows;
  private final List<String> texts;
  private final AnswerSheet sheet;

  /**
   * The first asker is one for the test alone. The input has each text, then the expression's
   * value.
   */
  ExpressionTrial(
      StatementContext context,
      Asker asker,
      Asker ofStatement,
      Leeway leeway,
      Question.Extract question,
      DistinctRows input) {
    this.context = context;
    this.asker = asker;
    this.ofStatement = ofStatement;
    this.leeway = leeway;
    this.question = question;
    this.input = input;
    // These stay out of the promise: a guess must not count as right, nor a lesson as wrong.
    Set<Fingerprint> decided =
        Sets.union(
            ofStatement.decided(question).keySet(), context.store().allTaught(question).keySet());
    this.rows =
        IntStream.range(0, input.size())
            .filter(row -> value(row).isPresent() && !decided.contains(Fingerprint.of(textOf(row))))
            .toArray();
    this.texts = Arrays.stream(rows).mapToObj(this::textOf).toList();
    this.sheet = asker.open(question, new Texts(texts));
  }

  /** The texts that must go to the LLM, or to its stored answers, although they have a value. */
  Outcome<List<String>> run() {
    int reused = texts.size() - sheet.unasked().length;
    List<String> work =
        List.of("expression", question.fingerprint().toString(), Fingerprint.of(texts).toString());
    Fingerprint key = StageKey.of(context, work, input, leeway.risk(context.settings()));
    return new Trial(context, leeway, this, key).run().map(ledger -> conclude(ledger, reused));
  }

  private List<String> conclude(Ledger ledger, int reused) {
    var trusted = new BitSet();
    long guessed = 0;
    for (int i = 0; i < rows.length; i++) {
      boolean guess = sheet.get(i) == null && !ledger.settled(i);
      trusted.set(rows[i], guess || label(i) == AGREES);
      if (guess && leeway.binding()) {
        guessed += ledger.weight(i);
        ofStatement.decide(
            question, Fingerprint.of(texts.get(i)), new Answer.Value(value(rows[i]).orElseThrow()));
      }
    }
    if (leeway.binding()) {
      report(trusted.cardinality(), reused, guessed);
    }
    return IntStream.range(0, input.size())
        .filter(row -> !trusted.get(row) && input.text(1, row) != null)
        .mapToObj(this::textOf)
        .toList();
  }

  /** The texts that are left to the LLM are counted when it is asked about them. */
  private void report(int trusted, int reused, long guessed) {
    Settings settings = context.settings();
    Meter meter = context.meter();
    meter.sawTexts(trusted);
    meter.reused(Math.min(trusted, reused));
    meter.decided(Tier.REWRITE, guessed);
    meter.decided(
        Tier.LLM, IntStream.range(0, input.size()).mapToLong(input::weight).sum() - guessed);
    meter.promise(
        guessed == 0
            ? Promise.EXACT
            : new Accuracy(
                settings.get(Settings.ACCURACY),
                settings.get(Settings.CONFIDENCE),
                settings.get(Settings.MODE) != Mode.FAST));
  }

  private String textOf(int row) {
    return requireNonNull(input.text(0, row));
  }

  /** The expression's value, if the LLM could have given it. */
  private Optional<String> value(int row) {
    return Optional.ofNullable(input.text(1, row))
        .flatMap(
            value ->
                question
                    .type()
                    .canonical(value)
                    .filter(
                        spelled -> question.type() != ValueType.VARCHAR || spelled.equals(value)));
  }

  private int label(int row) {
    Answer answer = sheet.get(row);
    if (answer == null) {
      return Ledger.UNKNOWN;
    }
    return answer instanceof Answer.Value given
            && isSame(given.text(), value(rows[row]).orElseThrow())
        ? AGREES
        : DIFFERS;
  }

  private boolean isSame(String first, String second) {
    return question.type() == ValueType.DECIMAL
        ? new BigDecimal(first).compareTo(new BigDecimal(second)) == 0
        : first.equals(second);
  }

  @Override
  public long[] weights() {
    return Arrays.stream(rows).mapToLong(input::weight).toArray();
  }

  @Override
  public int[] answers() {
    return IntStream.range(0, rows.length).map(this::label).toArray();
  }

  @Override
  public void ask(int[] chosen, long later) {
    asker.ask(sheet, chosen, ERRAND.followedBy(later));
  }

  @Override
  public Oracle oracle() {
    return this;
  }

  @Override
  public List<Claim> claims() {
    return Claim.ofAccuracy(context.settings().get(Settings.ACCURACY));
  }

  @Override
  public int guess(int row) {
    return AGREES;
  }

  @Override
  public String text(int row) {
    return texts.get(row);
  }

  @Override
  public Set<Fingerprint> questions() {
    return Set.of(sheet.key());
  }

  @Override
  public double limit(Ledger start) {
    return RewriteCosts.limitOfValue(start.unsettled().length, leeway.worth());
  }

  @Override
  public boolean hasCascade() {
    return false;
  }

  /** The budget needs no watching: without the rewrite, every draw would be asked about too. */
  @Override
  public Certification.Observer watch(Checkpoints checkpoints) {
    return new Certification.Observer() {
      @Override
      public void expect(long least, long likely) {}

      @Override
      public void save(Audit audit) {
        checkpoints.save(audit, false);
      }
    };
  }
}

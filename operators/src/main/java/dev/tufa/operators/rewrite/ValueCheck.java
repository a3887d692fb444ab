package dev.tufa.operators.rewrite;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.RewriteCosts;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.audit.Lottery;
import dev.tufa.operators.cascade.WeightedTexts;
import dev.tufa.operators.join.Lookalikes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Checks the claim that a few named values are the only ones to pass a filter. Proving it would
 * take asking about nearly every text. The same texts are chosen each time, so a rerun is free.
 */
final class ValueCheck {
  private static final int LOOKALIKES = 50;
  private static final int RANDOM = 100;
  private static final Errand ERRAND = new Errand("Checking a rewrite", "");

  private final StatementContext context;
  private final Asker asker;
  private final Leeway leeway;
  private final Question.Filter question;
  private final WeightedTexts input;
  private final List<String> values;
  private final Set<String> named;
  private final AnswerSheet sheet;

  /** The asker is one for the check alone. */
  ValueCheck(
      StatementContext context,
      Asker asker,
      Leeway leeway,
      Question.Filter question,
      DistinctRows input,
      List<String> values) {
    this.context = context;
    this.asker = asker;
    this.leeway = leeway;
    this.question = question;
    this.input = new WeightedTexts(input);
    this.values = values;
    this.named = Set.copyOf(values);
    this.sheet = asker.open(question, new Texts(this.input.texts()));
  }

  /** Whether the values are so common that an audit is no dearer. */
  boolean isProvable() {
    Settings settings = context.settings();
    return settings.get(Settings.MODE) == Mode.CERTIFIED
        && RewriteCosts.paysToProve(
            settings,
            leeway.risk(settings),
            (double) input.rows(this::isNamed) / input.rows(text -> true));
  }

  /** The texts that pass. */
  Outcome<List<String>> run(Asker ofStatement, BiConsumer<String, Answer> check) {
    if (isRefuted()) {
      return Outcome.unused(Ending.DISAGREED);
    }
    int open = sheet.unasked().length;
    List<int[]> batches = batches();
    int[] checked = batches.stream().flatMapToInt(Arrays::stream).distinct().toArray();
    long owed = Arrays.stream(checked).filter(text -> sheet.get(text) == null).count();
    if (owed > 0 && !RewriteCosts.paysToCheck((double) owed, open, leeway.worth())) {
      return Outcome.unused(Ending.DEAR);
    } else if (owed > 0 && !leeway.allows((double) owed)) {
      return Outcome.unused(Ending.UNTESTED);
    }
    for (int[] batch : batches) {
      asker.ask(sheet, batch, ERRAND);
      if (isRefuted()) {
        return Outcome.unused(Ending.DISAGREED);
      }
    }
    AnswerSheet known =
        leeway.binding() ? conclude(ofStatement, checked, input.size() - open) : sheet;
    Arrays.stream(checked)
        .forEach(text -> check.accept(input.texts().get(text), requireNonNull(known.get(text))));
    return Outcome.accepted(
        IntStream.range(0, input.size())
            .filter(text -> Answer.YES.equals(known.get(text)))
            .mapToObj(input.texts()::get)
            .toList(),
        false);
  }

  private List<int[]> batches() {
    int[] others = IntStream.range(0, input.size()).filter(text -> !isNamed(text)).toArray();
    List<String> texts = Arrays.stream(others).mapToObj(input.texts()::get).toList();
    long[] weights = input.weights();
    return List.of(
        IntStream.range(0, input.size()).filter(this::isNamed).toArray(),
        Arrays.stream(Lookalikes.of(values, texts, LOOKALIKES, context.cancellation()))
            .map(i -> others[i])
            .toArray(),
        Lottery.draw(
            others,
            text -> weights[text],
            RANDOM,
            Fingerprint.of("check", Long.toString(context.seed()))));
  }

  /** What a person has taught is an exception, and no sign that the LLM's proposal is wrong. */
  private boolean isRefuted() {
    List<Fingerprint> against =
        IntStream.range(0, input.size())
            .filter(text -> Answer.of(!isNamed(text)).equals(sheet.get(text)))
            .mapToObj(text -> Fingerprint.of(input.texts().get(text)))
            .toList();
    return !against.isEmpty() && !context.store().allTaught(question).keySet().containsAll(against);
  }

  private AnswerSheet conclude(Asker ofStatement, int[] checked, int reused) {
    AnswerSheet last = ofStatement.open(question, new Texts(input.texts()));
    // Failures were not stored. They count against the statement now, unless they are answered.
    ofStatement.ask(last, checked, ERRAND);
    ofStatement.warnOfFailures(last);
    Meter meter = context.meter();
    long guessed = input.rows(text -> last.get(text) == null);
    meter.sawTexts(input.size());
    meter.reused(reused);
    meter.decided(Tier.REWRITE, guessed);
    meter.decided(Tier.LLM, input.rows(text -> last.get(text) != null));
    meter.promise(guessed == 0 ? Promise.EXACT : new Checked());
    return last;
  }

  private boolean isNamed(int text) {
    return named.contains(input.texts().get(text));
  }
}

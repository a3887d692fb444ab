package dev.tufa.operators;

import com.google.common.base.Splitter;
import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Meter;
import dev.tufa.core.meter.Price;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Report;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** An LLM, a small model and a store, with an embedder that knows nothing about any text. */
final class TierBench implements AutoCloseable {
  static final Question.Filter GOOD = new Question.Filter("good");
  static final Llm.Profile FREE = new Llm.Profile("small", "embedded", true, 500, 8, 20_000, 0, 1);
  static final Llm.Profile PAID =
      new Llm.Profile("openai:gpt-4.1-nano", "openai:gpt-4.1-nano", false, 500, 8, 20_000, 0, 1);

  final Model llm = new Model(new Llm.Profile("big", "big", false, 500, 8, 20_000, 0, 1));
  final Model small = new Model(FREE);
  final AnswerStore store = AnswerStore.open(Optional.empty());
  private Meter meter = new Meter(Price.FREE);

  /** Answers by a rule, and remembers the texts that it was asked about. */
  static final class Model implements Llm {
    final List<String> asked = Collections.synchronizedList(new ArrayList<>());
    volatile Profile profile;
    volatile BiFunction<Question, String, Answer> rule = (question, text) -> Answer.NONE;

    Model(Profile profile) {
      this.profile = profile;
    }

    @Override
    public Profile profile() {
      return profile;
    }

    @Override
    public Reply ask(Request request) {
      List<String> texts = request.items().stream().map(Item::text).toList();
      List<Answer> answers =
          texts.stream().map(text -> rule.apply(request.question(), text)).toList();
      asked.addAll(texts);
      return new Reply(answers, Tokens.of(request, profile));
    }
  }

  /** Starts a statement with settings written as "name=value". */
  StatementContext statement(String... assignments) {
    Settings settings =
        Settings.DEFAULTS
            .with("seed", "1")
            .with("small", "embedded")
            .with("recall", "0.9")
            .with("precision", "0.9");
    for (String assignment : assignments) {
      List<String> parts = Splitter.on('=').splitToList(assignment);
      settings = settings.with(parts.get(0), parts.get(1));
    }
    meter = new Meter(new Price(1, 4, false));
    llm.asked.clear();
    small.asked.clear();
    return new StatementContext(
        settings,
        llm,
        settings.get(Settings.SMALL).equals("none") ? Optional.empty() : Optional.of(small),
        (texts, progress, cancellation) ->
            texts.stream().map(TierBench::embed).toArray(float[][]::new),
        store,
        meter,
        Progress.SILENT,
        new Cancellation());
  }

  List<Answer> filter(List<String> texts, String... assignments) {
    return Operators.of(statement(assignments))
        .filter(new Condition.Means(GOOD, 0), Bench.column(texts), 1);
  }

  /** That of the last statement. */
  Report report() {
    return meter.report();
  }

  /** A number from 0 to 1 that the features cannot know; each purpose gives another. */
  static double secret(String text, int purpose) {
    return new SplittableRandom(((long) text.hashCode() << 32) + purpose).nextDouble();
  }

  static boolean good(String text) {
    return secret(text, 0) < 0.5;
  }

  static Answer lean(double chance) {
    return new Answer.Value(Double.toString(chance));
  }

  /** The lesser of recall and precision. */
  static double quality(List<String> texts, List<Answer> answers) {
    List<String> returned =
        IntStream.range(0, texts.size())
            .filter(row -> answers.get(row).equals(Answer.YES))
            .mapToObj(texts::get)
            .toList();
    return (double) returned.stream().filter(TierBench::good).count()
        / Math.max(returned.size(), texts.stream().filter(TierBench::good).count());
  }

  private static float[] embed(String text) {
    double angle = 2 * Math.PI * secret(text, -1);
    return new float[] {(float) Math.cos(angle), (float) Math.sin(angle)};
  }

  @Override
  public void close() {
    store.close();
  }
}

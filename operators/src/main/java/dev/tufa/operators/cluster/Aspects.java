package dev.tufa.operators.cluster;

import com.google.common.primitives.Ints;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.question.ValueType;
import dev.tufa.core.settings.Mode;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;

/** Has the LLM say, of a sample of the texts, what {@code BY} asks about each. */
final class Aspects {
  private static final int LEAST_SAMPLE = 400;
  private static final int MOST_SAMPLE = 2_000;
  private static final int SAMPLE_FOR_EACH_GROUP = 20;

  /** Asked first, so that a model with nothing to say is found out cheaply. */
  private static final int PROBE = 20;

  /**
   * With answers for a smaller share of the texts than this, the groups would be mostly guesses.
   */
  private static final double LEAST_ANSWERED = 0.1;

  private static final Errand ERRAND = new Errand("Reading what to group by", "");

  private final StatementContext context;
  private final Asker asker;
  private final Question question;

  Aspects(StatementContext context, Asker asker, String by) {
    this.context = context;
    this.asker = asker;
    this.question = question(by);
  }

  static int sampleSize(Settings settings, OptionalInt groups) {
    return settings.get(Settings.MODE) == Mode.EXACT
        ? Integer.MAX_VALUE
        : Ints.constrainToRange(
            SAMPLE_FOR_EACH_GROUP * groups.orElse(0), LEAST_SAMPLE, MOST_SAMPLE);
  }

  static Question question(String by) {
    return new Question.Extract(by, ValueType.VARCHAR);
  }

  /** The aspect by text's position, in a random order; or none, after a warning that says why. */
  Map<Integer, String> of(List<String> texts, OptionalInt groups, Random random) {
    List<Integer> sample = sample(texts, groups, random);
    if (sample.isEmpty()) {
      return giveUp("The texts are too long for the model.");
    }
    var subjects = new Texts(sample.stream().map(texts::get).toList());
    AnswerSheet sheet = asker.reuse(question, subjects);
    int[] unasked = sheet.unasked();
    // A stored probe may show that the rest is not needed.
    if (unasked.length > 0 && unasked[0] < PROBE) {
      Usage needed = asker.estimate(question, subjects, unasked);
      asker.require(needed, needed, ERRAND);
    }
    Map<Integer, String> aspects = new LinkedHashMap<>();
    for (int count : List.of(Math.min(PROBE, sample.size()), sample.size())) {
      Errand errand = ERRAND.followedBy(sample.size() - count);
      Optional<String> outage =
          Outages.during(() -> asker.ask(sheet, IntStream.range(0, count).toArray(), errand));
      if (outage.isPresent()) {
        return giveUp(outage.get());
      }
      for (int i = 0; i < count; i++) {
        if (sheet.get(i) instanceof Answer.Value value && !value.text().isBlank()) {
          aspects.put(sample.get(i), value.text().strip().toLowerCase(Locale.ROOT));
        }
      }
      if (aspects.size() < LEAST_ANSWERED * count) {
        return giveUp(
            "The model found it in too few texts. Reword it, or choose a stronger model.");
      }
    }
    long failed =
        IntStream.range(0, sheet.size()).filter(i -> sheet.get(i) instanceof Answer.Failed).count();
    if (failed > 0) {
      context
          .meter()
          .warn(
              "The model gave no usable answer on '%s' for %s, so CLUSTER guessed there."
                  .formatted(question.instruction(), Figures.count(failed, "text")));
    }
    return aspects;
  }

  private List<Integer> sample(List<String> texts, OptionalInt groups, Random random) {
    int size = sampleSize(context.settings(), groups);
    // By the texts' hashes, so that the sample of a table that has grown is mostly in the store.
    var salt = new Fingerprint(random.nextLong(), 0);
    long[] ranks =
        texts.stream().mapToLong(text -> salt.then(Fingerprint.of(text)).high()).toArray();
    int mostTokens = context.llm().profile().maxTokens();
    return IntStream.range(0, texts.size())
        .filter(text -> Tokens.of(texts.get(text)) <= mostTokens)
        .boxed()
        .sorted(Comparator.comparingLong(text -> ranks[text]))
        .limit(size)
        .toList();
  }

  private Map<Integer, String> giveUp(String reason) {
    context
        .meter()
        .warn(
            "CLUSTER could not group by '%s', and grouped by overall meaning instead. %s"
                .formatted(question.instruction(), reason));
    return Map.of();
  }
}

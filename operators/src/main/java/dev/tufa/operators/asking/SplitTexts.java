package dev.tufa.operators.asking;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.passage.Combination;
import dev.tufa.operators.passage.LongTexts;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The long texts among some subjects, as passages. Each passage is asked about and stored as a text
 * of its own, so a statement that stops half way through a document loses nothing.
 */
final class SplitTexts {
  /** The share of failures is judged by whole texts. Only a hopeless model is stopped here. */
  private static final Job ENDLESS = new Job(Long.MAX_VALUE, 0, 0);

  private final Question question;
  private final Texts passages;
  private final AnswerSheet answers;

  /** For each subject that has no answer yet, the numbers of its passages. */
  private final Map<Integer, int[]> open = new LinkedHashMap<>();

  /** Looks up the passages' stored answers, and asks nothing yet. */
  SplitTexts(
      StatementContext context,
      Llm.Profile profile,
      Question question,
      Subjects subjects,
      int[] chosen) {
    Map<String, Integer> numbers = new LinkedHashMap<>();
    for (int subject : chosen) {
      context.cancellation().check();
      open.put(
          subject,
          LongTexts.passages(subjects.texts(subject).get(0), profile).stream()
              .mapToInt(passage -> numbers.computeIfAbsent(passage, key -> numbers.size()))
              .toArray());
    }
    this.question = question;
    this.passages = new Texts(List.copyOf(numbers.keySet()));
    this.answers = new AnswerSheet(question, question.keyFor(profile.id()), passages, ENDLESS);
    for (int[] ofText : open.values()) {
      Map<Fingerprint, Answer> stored =
          context
              .store()
              .find(answers.key(), Arrays.stream(ofText).mapToObj(passages::fingerprint).toList());
      for (int passage : ofText) {
        Answer answer = stored.get(passages.fingerprint(passage));
        if (answer != null && answers.get(passage) == null) {
          answers.put(passage, answer);
        }
      }
    }
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  /** The requests about every passage that may yet matter. */
  List<Batch> pack(Capacity capacity) {
    return passages.pack(question, next(Integer.MAX_VALUE), capacity);
  }

  /** Asks until each text is settled, and hands over its answer as soon as it is. */
  void ask(
      StatementContext context,
      Spending spending,
      Errand errand,
      BiConsumer<Integer, Answer> settled) {
    int width = Combination.mayStopEarly(question) ? 1 : Integer.MAX_VALUE;
    for (settle(settled); !open.isEmpty(); settle(settled)) {
      int[] wave = next(width);
      long later = errand.later() + next(Integer.MAX_VALUE).length - wave.length;
      new Round(context, spending, answers, errand.followedBy(later)).run(wave, passage -> {});
      width = IntMath.saturatedMultiply(width, 2);
    }
  }

  private void settle(BiConsumer<Integer, Answer> settled) {
    for (int subject : List.copyOf(open.keySet())) {
      combine(requireNonNull(open.get(subject)))
          .ifPresent(
              answer -> {
                open.remove(subject);
                settled.accept(subject, answer);
              });
    }
  }

  /** The first unasked passages of each unsettled text. */
  private int[] next(int width) {
    return open.values().stream()
        .filter(ofText -> combine(ofText).isEmpty())
        .flatMapToInt(
            ofText ->
                Arrays.stream(ofText).filter(passage -> answers.get(passage) == null).limit(width))
        .distinct()
        .toArray();
  }

  private Optional<Answer> combine(int[] ofText) {
    return Combination.of(
        question,
        Arrays.stream(ofText)
            .mapToObj(
                passage -> new Combination.Reading(passages.get(passage), answers.get(passage)))
            .toList());
  }
}

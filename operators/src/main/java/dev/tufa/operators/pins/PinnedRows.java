package dev.tufa.operators.pins;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Promise;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.learning.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Gives rows their pinned answers, and leaves an operator only the others. */
public record PinnedRows(Pins pins, StatementContext context) {
  /** The earlier run's promise holds for these, and this run's for the rest. */
  static final Promise KEPT = () -> "known texts keep their earlier answers";

  /** For an operator that judges each row alone, by its first so many columns. */
  public List<Answer> judge(
      Question question,
      int columns,
      DistinctRows input,
      Function<DistinctRows, List<Answer>> operator) {
    if (pins.equals(Pins.NONE)) {
      return operator.apply(input);
    }
    List<Optional<Fingerprint>> subjects = subjects(input, columns);
    Map<Fingerprint, Answer> known = new HashMap<>(pins.earlier(question.fingerprint()));
    // What a person has taught since then outranks a pin.
    known.keySet().removeAll(context.store().allTaught(question).keySet());
    return merge(
        question.fingerprint(), subjects, known, fresh -> operator.apply(input.only(fresh)));
  }

  /** For CLUSTER. The groups stay, and a new text joins the one whose centre is nearest. */
  public List<Answer> cluster(
      String by, OptionalInt groups, DistinctRows input, Supplier<List<Answer>> operator) {
    if (pins.equals(Pins.NONE)) {
      return operator.get();
    }
    Fingerprint scope = Fingerprint.of("cluster", by, Integer.toString(groups.orElse(0)));
    List<Optional<Fingerprint>> subjects = subjects(input, 1);
    Map<Fingerprint, Answer> known = pins.earlier(scope);
    List<Optional<Answer>> names =
        subjects.stream().map(subject -> subject.map(known::get)).toList();
    return merge(
        scope,
        subjects,
        known,
        fresh -> {
          List<Answer> all =
              names.stream().allMatch(Optional::isEmpty) ? operator.get() : nearest(input, names);
          return Arrays.stream(fresh).mapToObj(all::get).toList();
        });
  }

  /** For RESOLVE, whose operator is told the spellings that must stay. */
  public List<Answer> resolve(
      Question question,
      DistinctRows input,
      Function<Map<String, String>, List<Answer>> operator,
      BooleanSupplier pairFailed) {
    if (pins.equals(Pins.NONE)) {
      return operator.apply(Map.of());
    }
    Fingerprint scope = Fingerprint.of("resolve").then(ofPairs(question));
    Map<Fingerprint, Answer> known = pins.earlier(scope);
    Map<String, String> spellings = new HashMap<>();
    for (String text : input.texts(0)) {
      if (known.get(Fingerprint.of(text)) instanceof Answer.Value spelling) {
        spellings.put(text, spelling.text());
        spellings.put(spelling.text(), spelling.text());
      }
    }
    List<Answer> all = operator.apply(spellings);
    if (pairFailed.getAsBoolean()) {
      // A new text may stand apart only for that, so the next run must ask again.
      known.forEach((text, spelling) -> pins.keep(scope, text, spelling));
      return all;
    }
    return merge(
        scope,
        subjects(input, 1),
        known,
        fresh -> Arrays.stream(fresh).mapToObj(all::get).toList());
  }

  /** A person's new lesson may be about any pair, so it starts a join or a RESOLVE afresh. */
  Fingerprint ofPairs(Question question) {
    List<String> lessons =
        context.store().allTaught(question).entrySet().stream()
            .map(lesson -> lesson.getKey() + " " + lesson.getValue().equals(Answer.YES))
            .sorted()
            .toList();
    return question.fingerprint().then(Fingerprint.of(lessons));
  }

  /** The function answers the rows, given by number, that have no known answer. */
  private List<Answer> merge(
      Fingerprint scope,
      List<Optional<Fingerprint>> subjects,
      Map<Fingerprint, Answer> known,
      Function<int[], List<Answer>> others) {
    Answer[] answers =
        subjects.stream()
            .map(subject -> subject.map(known::get).orElse(Answer.NONE))
            .toArray(Answer[]::new);
    int[] fresh =
        IntStream.range(0, answers.length)
            .filter(
                row -> subjects.get(row).filter(subject -> !known.containsKey(subject)).isPresent())
            .toArray();
    if (fresh.length > 0) {
      List<Answer> given = others.apply(fresh);
      for (int i = 0; i < fresh.length; i++) {
        answers[fresh[i]] = given.get(i);
      }
    }
    long kept =
        subjects.stream().flatMap(Optional::stream).filter(known::containsKey).distinct().count();
    if (kept > 0) {
      context.meter().sawTexts(kept);
      context.meter().reused(kept);
      context.meter().promise(KEPT);
    }
    for (int row = 0; row < answers.length; row++) {
      Answer answer = answers[row];
      subjects.get(row).ifPresent(subject -> pins.keep(scope, subject, answer));
    }
    return List.of(answers);
  }

  private List<Answer> nearest(DistinctRows input, List<Optional<Answer>> names) {
    float[][] vectors =
        context.embedder().embed(input.texts(0), context.progress(), context.cancellation());
    Map<Answer, float[]> centres = new LinkedHashMap<>();
    for (int row = 0; row < input.size(); row++) {
      if (names.get(row).isPresent()) {
        float[] vector = vectors[input.code(0, row)];
        Vectors.add(
            vector,
            1,
            centres.computeIfAbsent(names.get(row).get(), name -> new float[vector.length]));
      }
    }
    centres.values().forEach(centre -> Vectors.resize(centre, 1));
    return Lists.transform(
        IntStream.range(0, input.size()).boxed().toList(),
        row ->
            Collections.max(
                    centres.entrySet(),
                    Comparator.comparingDouble(
                        centre -> Vectors.dot(centre.getValue(), vectors[input.code(0, row)])))
                .getKey());
  }

  /** A row with a NULL has none. */
  static List<Optional<Fingerprint>> subjects(DistinctRows input, int columns) {
    return IntStream.range(0, input.size())
        .mapToObj(
            row -> {
              List<Fingerprint> texts =
                  IntStream.range(0, columns)
                      .mapToObj(column -> input.text(column, row))
                      .filter(Objects::nonNull)
                      .map(Fingerprint::of)
                      .toList();
              return texts.stream()
                  .reduce(Fingerprint::then)
                  .filter(all -> texts.size() == columns);
            })
        .toList();
  }
}

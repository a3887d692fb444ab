package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.operators.StatementContext;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Looks up what is known about a sheet's subjects. The statement's own decisions come first, then a
 * person's answers, then the model's.
 */
record FreeAnswers(StatementContext context, AnswerSheet sheet, Map<Fingerprint, Answer> decided) {
  private static final int STEP = 10_000;

  /** A large input has few of its subjects answered, so up to so many are read in one go. */
  private static final int MOST_READ_WHOLE = 100_000;

  void fillIn(int[] subjects) {
    Optional<Map<Fingerprint, Answer>> all = subjects.length > STEP ? all() : Optional.empty();
    if (all.isPresent() && all.get().isEmpty()) {
      return;
    }
    for (int start = 0; start < subjects.length; start += STEP) {
      context.cancellation().check();
      int[] some = Arrays.copyOfRange(subjects, start, Math.min(subjects.length, start + STEP));
      List<Fingerprint> names =
          Arrays.stream(some).parallel().mapToObj(sheet.subjects()::fingerprint).toList();
      Map<Fingerprint, Answer> known = all.orElseGet(() -> among(names));
      for (int i = 0; i < some.length; i++) {
        Answer answer = known.get(names.get(i));
        if (answer != null && sheet.get(some[i]) == null) {
          sheet.put(some[i], answer);
        }
      }
    }
  }

  private Optional<Map<Fingerprint, Answer>> all() {
    Map<Fingerprint, Answer> known =
        new HashMap<>(context.store().findAll(sheet.key(), MOST_READ_WHOLE));
    if (known.size() == MOST_READ_WHOLE) {
      return Optional.empty();
    }
    known.putAll(context.store().allTaught(sheet.question()));
    known.putAll(decided);
    return Optional.of(known);
  }

  private Map<Fingerprint, Answer> among(List<Fingerprint> names) {
    Map<Fingerprint, Answer> known = new HashMap<>(context.store().find(sheet.key(), names));
    known.putAll(context.store().findTaught(sheet.question(), names));
    names.stream().filter(decided::containsKey).forEach(name -> known.put(name, decided.get(name)));
    return known;
  }
}

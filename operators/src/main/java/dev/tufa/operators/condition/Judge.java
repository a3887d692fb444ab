package dev.tufa.operators.condition;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.primitives.Ints;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.Condition;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The "LLM" of a whole condition: it settles a row by asking about no more parts than it must. */
public final class Judge {
  /** Rows that are settled before the parts are first put in order by their answers. */
  private static final int PILOT = 50;

  /** Lanes stand idle at the end of each sample, so there are few. */
  private static final int GROWTH = 8;

  /** The chance that a question's answer for one of its texts is YES. */
  public interface Beliefs {
    /** What the answers so far suggest for any text. */
    Beliefs SELECTIVITY = (part, subject) -> part.sheet().selectivity();

    double chanceOfYes(Part part, int subject);

    /** The answer, if there is one. */
    default @Nullable Answer answer(Part part, int subject) {
      return part.sheet().get(subject);
    }
  }

  /** Some questions to the LLM. */
  public record Asking(int judgments, Usage usage) {}

  private final Condition condition;
  private final DistinctRows input;
  private final Asker asker;
  private final int[] rows;
  private final Map<Question, Part> parts = new LinkedHashMap<>();

  /** By identity, since hashing a question for each row would take longer than all the rest. */
  private final IdentityHashMap<Condition.Means, Part> partOfMeans = new IdentityHashMap<>();

  /** Looks up the stored answers, and asks nothing yet. */
  public Judge(Condition condition, DistinctRows input, Asker asker) {
    this.condition = condition;
    this.input = input;
    this.asker = asker;
    Evaluator unanswered = new Evaluator(input, (means, row, wanted) -> new Outlook(0.5, 1, means));
    this.rows =
        IntStream.range(0, input.size())
            .filter(row -> !unanswered.outlook(condition, row, true).settled())
            .toArray();
    SetMultimap<Question, Integer> columns = LinkedHashMultimap.create();
    Conditions.questions(condition).forEach(means -> columns.put(means.question(), means.column()));
    for (Question question : columns.keySet()) {
      List<Integer> used = List.copyOf(columns.get(question));
      parts.put(question, new Part(question, used, input, rows, asker));
    }
    Conditions.questions(condition)
        .forEach(means -> partOfMeans.put(means, parts.get(means.question())));
    if (several()) {
      share(unsettled(rows));
    }
  }

  /** The rows that depend on a question. The others are free, and no promise counts them. */
  public int[] rows() {
    return rows.clone();
  }

  public List<Part> parts() {
    return List.copyOf(parts.values());
  }

  /** Whether the answers so far decide if the row passes. */
  public boolean settled(int row) {
    return outlook(row, Beliefs.SELECTIVITY).settled();
  }

  /** Those of the rows that are not settled. */
  public int[] unsettled(int[] chosen) {
    return Arrays.stream(chosen).filter(row -> !settled(row)).toArray();
  }

  /** The chance that the row passes, taking its parts as independent; 0 or 1 once it is settled. */
  public double chance(int row, Beliefs beliefs) {
    return outlook(row, beliefs).chance();
  }

  /**
   * YES or NO if the answers so far make the condition TRUE or FALSE, and otherwise NONE or a
   * failure.
   */
  public Answer answer(int row) {
    if (outlook(row, Beliefs.SELECTIVITY).passes()) {
      return Answer.YES;
    }
    return outlook(row, false, Beliefs.SELECTIVITY).passes()
        ? Answer.NO
        : failure(row).orElse(Answer.NONE);
  }

  private Optional<Answer> failure(int row) {
    return parts.values().stream()
        .filter(part -> part.sheet().anyFailed())
        .flatMap(
            part ->
                Arrays.stream(part.subjects(row))
                    .filter(subject -> subject != Part.ABSENT)
                    .mapToObj(part.sheet()::get))
        .filter(Answer.Failed.class::isInstance)
        .findFirst();
  }

  /** The tokens that the next question about each of these rows would take. */
  public Usage estimate(int[] chosen) {
    return nextQuestions(chosen, Beliefs.SELECTIVITY).entrySet().stream()
        .map(next -> next.getKey().estimate(next.getValue().stream().toArray(), asker))
        .reduce(Usage.NONE, Usage::plus);
  }

  /** Asks until these rows are settled, each time about the part most likely to end it cheaply. */
  public void settle(int[] chosen, Beliefs beliefs, Errand errand) {
    Map<Part, BitSet> next = nextQuestions(chosen, beliefs);
    while (!next.isEmpty()) {
      next.forEach((part, texts) -> asker.ask(part.sheet(), texts.stream().toArray(), errand));
      next = nextQuestions(chosen, beliefs);
    }
  }

  /** Takes in the answers about these rows that others have got since. */
  public void refresh(int[] chosen) {
    for (Part part : parts.values()) {
      asker.refresh(part.sheet(), part.subjects(chosen).stream().toArray());
    }
  }

  /** What settling these rows would take if the answers fell by chance, as believed. */
  public Asking rehearse(int[] chosen, Beliefs beliefs) {
    var imagined = new Imagined(beliefs);
    int judgments = 0;
    Usage usage = Usage.NONE;
    for (Map<Part, BitSet> next = nextQuestions(chosen, imagined);
        !next.isEmpty();
        next = nextQuestions(chosen, imagined)) {
      for (Map.Entry<Part, BitSet> texts : next.entrySet()) {
        int[] subjects = texts.getValue().stream().toArray();
        imagined.ask(texts.getKey(), subjects);
        judgments += subjects.length;
        usage = usage.plus(texts.getKey().estimate(subjects, asker));
      }
    }
    return new Asking(judgments, usage);
  }

  /** Settles every row, in growing samples if there are parts to put in order. */
  public void settleAll(Errand errand) {
    int[] open = unsettled(rows);
    boolean several = several();
    if (several) {
      Collections.shuffle(Ints.asList(open), new Random(0));
    }
    for (long size = several ? PILOT : open.length; open.length > 0; size *= GROWTH) {
      Usage least = estimate(open);
      asker.require(least, least, errand);
      int[] sample = Arrays.copyOf(open, (int) Math.min(size, open.length));
      settle(sample, Beliefs.SELECTIVITY, errand.followedBy(open.length - sample.length));
      open = unsettled(open);
      share(open);
    }
  }

  /** How many distinct texts the questions meet in these rows. */
  public int countTexts(int[] chosen) {
    if (parts.size() == 1) {
      return parts().get(0).subjects(chosen).cardinality();
    }
    Set<String> texts = new HashSet<>();
    for (Part part : parts.values()) {
      part.subjects(chosen).stream().forEach(subject -> texts.add(part.texts().get(subject)));
    }
    return texts.size();
  }

  /** How many texts of these rows the question has not been asked about. */
  public int countOpen(Part part, int[] chosen) {
    return (int)
        part.subjects(chosen).stream().filter(subject -> part.sheet().get(subject) == null).count();
  }

  private boolean several() {
    return Conditions.questions(condition).count() > 1;
  }

  private void share(int[] open) {
    parts.values().forEach(part -> part.shareAmong(open));
  }

  private Map<Part, BitSet> nextQuestions(int[] chosen, Beliefs beliefs) {
    Map<Part, BitSet> next = new LinkedHashMap<>();
    for (int row : chosen) {
      Condition.Means means = outlook(row, beliefs).next();
      if (means != null) {
        Part part = part(means);
        next.computeIfAbsent(part, key -> new BitSet()).set(part.subject(means.column(), row));
      }
    }
    return next;
  }

  private Outlook outlook(int row, Beliefs beliefs) {
    return outlook(row, true, beliefs);
  }

  private Outlook outlook(int row, boolean value, Beliefs beliefs) {
    return new Evaluator(input, (means, at, wanted) -> outlook(means, at, wanted, beliefs))
        .outlook(condition, row, value);
  }

  private Outlook outlook(Condition.Means means, int row, boolean wanted, Beliefs beliefs) {
    Part part = part(means);
    int subject = part.subject(means.column(), row);
    if (subject == Part.ABSENT) {
      return new Outlook(0.5, 1, means);
    }
    Answer answer = beliefs.answer(part, subject);
    if (answer != null) {
      return Outlook.of(answer.equals(Answer.of(wanted)));
    }
    double yes = beliefs.chanceOfYes(part, subject);
    return new Outlook(wanted ? yes : 1 - yes, part.cost(subject), means);
  }

  private Part part(Condition.Means means) {
    return requireNonNull(partOfMeans.get(means));
  }
}

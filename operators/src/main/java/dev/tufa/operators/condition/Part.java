package dev.tufa.operators.condition;

import static java.util.Objects.requireNonNull;

import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One question of a condition, with the distinct texts of all the columns that it is asked of. */
public final class Part {
  /** The number of a text that only free rows have, and that is thus not on the sheet. */
  static final int ABSENT = -1;

  private final DistinctRows input;
  private final Map<Integer, int[]> subjectsByColumn = new LinkedHashMap<>();
  private final List<String> texts;
  private final int[] tokens;
  private final int[] sharers;
  private final Texts subjects;
  private final AnswerSheet sheet;

  Part(Question question, List<Integer> columns, DistinctRows input, int[] rows, Asker asker) {
    this.input = input;
    Map<String, Integer> numbers = new LinkedHashMap<>();
    for (int column : columns) {
      int[] subjectByCode = new int[input.texts(column).size()];
      Arrays.fill(subjectByCode, ABSENT);
      for (int row : rows) {
        String text = input.text(column, row);
        if (text != null) {
          numbers.putIfAbsent(text, numbers.size());
          subjectByCode[input.code(column, row)] = requireNonNull(numbers.get(text));
        }
      }
      subjectsByColumn.put(column, subjectByCode);
    }
    this.texts = List.copyOf(numbers.keySet());
    this.subjects = new Texts(texts);
    this.tokens = texts.stream().mapToInt(Tokens::of).toArray();
    this.sharers = new int[texts.size()];
    this.sheet = asker.open(question, subjects);
  }

  /** The texts, in the order of their numbers on the sheet. */
  public List<String> texts() {
    return texts;
  }

  public AnswerSheet sheet() {
    return sheet;
  }

  /** The numbers of the texts that the question meets in a row. */
  public int[] subjects(int row) {
    int[] subjects = new int[subjectsByColumn.size()];
    int count = 0;
    for (int column : subjectsByColumn.keySet()) {
      if (input.code(column, row) != DistinctRows.NULL) {
        subjects[count++] = subject(column, row);
      }
    }
    return Arrays.copyOf(subjects, count);
  }

  int subject(int column, int row) {
    return requireNonNull(subjectsByColumn.get(column))[input.code(column, row)];
  }

  /** Counts the open rows that hold each text, since one answer serves them all. */
  void shareAmong(int[] open) {
    Arrays.fill(sharers, 0);
    Arrays.stream(open)
        .flatMap(row -> Arrays.stream(subjects(row)))
        .forEach(subject -> sharers[subject]++);
  }

  /** One row's part of the tokens that asking about a text takes. */
  double cost(int subject) {
    return (double) tokens[subject] / Math.max(1, sharers[subject]);
  }

  Usage estimate(int[] chosen, Asker asker) {
    return asker.estimate(sheet.question(), subjects, chosen);
  }
}

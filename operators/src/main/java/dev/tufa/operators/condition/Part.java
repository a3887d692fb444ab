package dev.tufa.operators.condition;

import com.google.common.primitives.Ints;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One question of a condition, with the distinct texts of all the columns that it is asked of. */
public final class Part {
  /** The number of a text that only free rows have, and that is thus not on the sheet. */
  static final int ABSENT = -1;

  private final DistinctRows input;
  private final int[] columns;

  /** By column and by a text's code there. */
  private final int[][] subjectsByColumn;

  private final List<String> texts;
  private final int[] tokens;
  private final int[] sharers;
  private final Texts subjects;
  private final AnswerSheet sheet;

  Part(Question question, List<Integer> columns, DistinctRows input, int[] rows, Asker asker) {
    this.input = input;
    this.columns = Ints.toArray(columns);
    this.subjectsByColumn = new int[input.columns()][];
    this.texts = new ArrayList<>();
    Map<String, Integer> numbers = new HashMap<>();
    for (int column : columns) {
      int[] subjectByCode = new int[input.texts(column).size()];
      Arrays.fill(subjectByCode, ABSENT);
      for (int row : rows) {
        int code = input.code(column, row);
        if (code != DistinctRows.NULL && subjectByCode[code] == ABSENT) {
          String text = input.texts(column).get(code);
          // One column holds each text once already.
          Integer known = columns.size() == 1 ? null : numbers.putIfAbsent(text, texts.size());
          subjectByCode[code] = known == null ? texts.size() : known;
          if (known == null) {
            texts.add(text);
          }
        }
      }
      subjectsByColumn[column] = subjectByCode;
    }
    this.subjects = new Texts(texts);
    this.tokens = texts.parallelStream().mapToInt(Tokens::of).toArray();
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
    int[] subjects = new int[columns.length];
    int count = 0;
    for (int column : columns) {
      if (input.code(column, row) != DistinctRows.NULL) {
        subjects[count++] = subject(column, row);
      }
    }
    return Arrays.copyOf(subjects, count);
  }

  /** The same for several rows. */
  BitSet subjects(int[] rows) {
    BitSet met = new BitSet(texts.size());
    for (int column : columns) {
      for (int row : rows) {
        if (input.code(column, row) != DistinctRows.NULL) {
          met.set(subject(column, row));
        }
      }
    }
    return met;
  }

  int subject(int column, int row) {
    return subjectsByColumn[column][input.code(column, row)];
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

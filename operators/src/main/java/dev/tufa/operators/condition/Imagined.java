package dev.tufa.operators.condition;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import dev.tufa.core.question.Answer;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The real answers, and made-up ones for the texts that a rehearsal has asked about. */
final class Imagined implements Judge.Beliefs {
  private final Judge.Beliefs beliefs;
  private final Table<Part, Integer, Answer> answers = HashBasedTable.create();
  private final SplittableRandom random = new SplittableRandom(0);

  Imagined(Judge.Beliefs beliefs) {
    this.beliefs = beliefs;
  }

  void ask(Part part, int[] subjects) {
    for (int subject : subjects) {
      answers.put(part, subject, Answer.of(random.nextDouble() < chanceOfYes(part, subject)));
    }
  }

  @Override
  public double chanceOfYes(Part part, int subject) {
    return beliefs.chanceOfYes(part, subject);
  }

  @Override
  public @Nullable Answer answer(Part part, int subject) {
    Answer real = part.sheet().get(subject);
    return real == null ? answers.get(part, subject) : real;
  }
}

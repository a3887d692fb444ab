package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What is known so far about one question and its subjects. Only an {@link Asker} fills it in. */
public final class AnswerSheet {
  private final Question question;
  private final Fingerprint key;
  private final Subjects subjects;
  private final Job job;
  private final @Nullable Answer[] answers;
  private int answered;
  private int affirmed;
  private int failed;
  private String firstFailure = "";

  AnswerSheet(Question question, Fingerprint key, Subjects subjects, Job job) {
    this.job = job;
    this.question = question;
    this.key = key;
    this.subjects = subjects;
    this.answers = new Answer[subjects.size()];
  }

  public Question question() {
    return question;
  }

  /** The name of the model and the question in the store. */
  public Fingerprint key() {
    return key;
  }

  public int size() {
    return answers.length;
  }

  /** The subject's answer, or null if it has not been asked about. */
  public @Nullable Answer get(int subject) {
    return answers[subject];
  }

  /** The subjects that have not been asked about, in order. */
  public int[] unasked() {
    return IntStream.range(0, size()).filter(subject -> answers[subject] == null).toArray();
  }

  /** The share of YES among the answers so far, which is a half before the first. */
  public double selectivity() {
    return (affirmed + 1.0) / (answered + 2.0);
  }

  Subjects subjects() {
    return subjects;
  }

  Job job() {
    return job;
  }

  int answered() {
    return answered;
  }

  int failed() {
    return failed;
  }

  String firstFailure() {
    return firstFailure;
  }

  void put(int subject, Answer answer) {
    answers[subject] = answer;
    if (answer instanceof Answer.Failed failure) {
      if (failed++ == 0) {
        firstFailure = failure.reason();
      }
    } else {
      answered++;
      affirmed += answer.equals(Answer.YES) ? 1 : 0;
    }
  }

  public boolean anyFailed() {
    return failed > 0;
  }
}

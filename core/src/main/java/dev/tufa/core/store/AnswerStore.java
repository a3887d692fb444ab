package dev.tufa.core.store;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps answers and the results of stages. Safe for use by many threads and processes.
 *
 * <p>A <em>question</em> here is what {@link Question#keyFor} gives, unless it is passed whole. A
 * <em>subject</em> is the fingerprint of a text, or of a pair.
 */
public interface AnswerStore extends AutoCloseable {
  /** Opens the store in a folder, making it if need be; with no folder, one that ends on close. */
  static AnswerStore open(Optional<Path> folder) {
    return new CachedStore(
        folder
            .map(path -> SqliteStore.inFolder(path, StoreFile.LEAST_ROOM))
            .orElseGet(SqliteStore::inMemory));
  }

  /** The stored answers among those for these subjects. */
  Map<Fingerprint, Answer> find(Fingerprint question, Collection<Fingerprint> subjects);

  /** The stored answers to a question by subject, or the first so many if there are more. */
  Map<Fingerprint, Answer> findAll(Fingerprint question, int most);

  /** Fails if an answer could not be kept now. It is to be called before each one is paid for. */
  void checkWritable();

  /**
   * Saves answers, none of them failed, before it returns. A subject keeps its first answer.
   *
   * @return the answers that now stand for these subjects
   */
  Map<Fingerprint, Answer> save(Fingerprint question, Map<Fingerprint, Answer> answers);

  /** A person's answers among those for these subjects. They outrank any model's. */
  Map<Fingerprint, Answer> findTaught(Question question, Collection<Fingerprint> subjects);

  /** All of a person's answers to a question, by subject. */
  Map<Fingerprint, Answer> allTaught(Question question);

  /**
   * Saves a person's answers in place of any before, and drops the stages that rest on the
   * question.
   */
  void teach(Question question, Map<Fingerprint, Answer> answers);

  /**
   * Deletes every source's answers to a question, and the stages that rest on it; returns how many
   * answers.
   */
  long forget(Question question);

  /** The state that a stage of work last saved under this key. */
  Optional<byte[]> findStage(Fingerprint key);

  /**
   * Saves a stage's state in place of any before it, noting the questions that it rests on. A store
   * that cannot be written does without, as the state follows from the answers.
   */
  void saveStage(Fingerprint key, Set<Fingerprint> questions, byte[] state);

  Accounts accounts();

  Claims claims();

  /** The random seed that was drawn when the store was made. */
  long seed();

  @Override
  void close();
}

package dev.tufa.core.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Remembers recent answers in memory. A model's stored answer never changes unless it is forgotten;
 * that an answer is missing is not remembered, since another process may yet save it.
 */
final class CachedStore implements AnswerStore {
  private static final long MOST_BYTES = 32L << 20;
  private static final int BYTES_PER_ENTRY = 160;

  private final AnswerStore lasting;
  private final Cache<Key, Answer> recent =
      Caffeine.newBuilder()
          .maximumWeight(MOST_BYTES)
          .weigher((Key key, Answer answer) -> bytes(answer))
          .executor(Runnable::run)
          .build();

  /** Replies that were paid for and could not be saved. No more are asked for until they are. */
  private final Queue<Reply> unsaved = new ConcurrentLinkedQueue<>();

  private record Reply(Fingerprint question, Map<Fingerprint, Answer> answers) {}

  private record Key(Fingerprint question, Fingerprint subject) {}

  CachedStore(AnswerStore lasting) {
    this.lasting = lasting;
  }

  private static int bytes(Answer answer) {
    return BYTES_PER_ENTRY + (answer instanceof Answer.Value value ? 2 * value.text().length() : 0);
  }

  @Override
  public Map<Fingerprint, Answer> find(Fingerprint question, Collection<Fingerprint> subjects) {
    if (subjects.size() > MOST_BYTES / BYTES_PER_ENTRY) {
      // So many answers would only push each other out.
      return lasting.find(question, subjects);
    }
    Map<Fingerprint, Answer> found = new HashMap<>();
    List<Fingerprint> missing = new ArrayList<>();
    for (Fingerprint subject : subjects) {
      Answer answer = recent.getIfPresent(new Key(question, subject));
      if (answer == null) {
        missing.add(subject);
      } else {
        found.put(subject, answer);
      }
    }
    if (!missing.isEmpty()) {
      found.putAll(remember(question, lasting.find(question, missing)));
    }
    return found;
  }

  @Override
  public Map<Fingerprint, Answer> save(Fingerprint question, Map<Fingerprint, Answer> answers) {
    try {
      return remember(question, lasting.save(question, answers));
    } catch (TufaException e) {
      unsaved.add(new Reply(question, remember(question, Map.copyOf(answers))));
      throw e;
    }
  }

  @Override
  public void checkWritable() {
    catchUp();
    lasting.checkWritable();
  }

  private synchronized void catchUp() {
    for (Reply reply = unsaved.peek(); reply != null; reply = unsaved.peek()) {
      remember(reply.question(), lasting.save(reply.question(), reply.answers()));
      unsaved.remove();
    }
  }

  private Map<Fingerprint, Answer> remember(
      Fingerprint question, Map<Fingerprint, Answer> answers) {
    answers.forEach((subject, answer) -> recent.put(new Key(question, subject), answer));
    return answers;
  }

  /** These can change, so they are not remembered. */
  @Override
  public Map<Fingerprint, Answer> findTaught(Question question, Collection<Fingerprint> subjects) {
    return lasting.findTaught(question, subjects);
  }

  @Override
  public Map<Fingerprint, Answer> allTaught(Question question) {
    return lasting.allTaught(question);
  }

  @Override
  public void teach(Question question, Map<Fingerprint, Answer> answers) {
    lasting.teach(question, answers);
  }

  @Override
  public long forget(Question question) {
    catchUp();
    long count = lasting.forget(question);
    recent.invalidateAll();
    return count;
  }

  @Override
  public Optional<byte[]> findStage(Fingerprint key) {
    return lasting.findStage(key);
  }

  @Override
  public void saveStage(Fingerprint key, Set<Fingerprint> questions, byte[] state) {
    lasting.saveStage(key, questions, state);
  }

  @Override
  public Accounts accounts() {
    return lasting.accounts();
  }

  @Override
  public Claims claims() {
    return lasting.claims();
  }

  @Override
  public long seed() {
    return lasting.seed();
  }

  @Override
  public void close() {
    try {
      catchUp();
    } catch (TufaException stillUnwritable) {
      // The statement that asked for them has failed with the cause.
    }
    recent.invalidateAll();
    lasting.close();
  }

  @Override
  public Map<Fingerprint, Answer> findAll(Fingerprint question, int most) {
    return lasting.findAll(question, most);
  }
}

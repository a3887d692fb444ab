package dev.tufa.operators;

import dev.tufa.core.Cancellation;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** Answers by a rule, and remembers what it was asked. */
final class FakeLlm implements Llm {
  static final Profile PROFILE = new Profile("fake", "fake", false, 10, 8, 2_000, 50, 4);

  /** The answer for a text, or for a pair written as "left|right". */
  interface Rule {
    Answer answer(Question question, String subject) throws InterruptedException;
  }

  /** YES if the text has the instruction as one of its words. */
  static final Rule HAS_WORD =
      (question, text) ->
          Answer.of((" " + text + " ").contains(" " + question.instruction() + " "));

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final Queue<String> asked = new ConcurrentLinkedQueue<>();
  final Set<Thread> threads = ConcurrentHashMap.newKeySet();
  final AtomicInteger mostAtOnce = new AtomicInteger();
  volatile Rule rule = HAS_WORD;
  volatile boolean prepared;

  /** How many times the estimate a request really takes. */
  volatile double appetite = 1;

  private final AtomicInteger atOnce = new AtomicInteger();

  @Override
  public Profile profile() {
    return PROFILE;
  }

  @Override
  public void prepare(Progress progress, Cancellation cancellation) {
    prepared = true;
  }

  @Override
  public Reply ask(Request request) throws InterruptedException {
    requests.add(request);
    threads.add(Thread.currentThread());
    mostAtOnce.accumulateAndGet(atOnce.incrementAndGet(), Math::max);
    try {
      List<String> subjects = request.items().stream().flatMap(FakeLlm::subjects).toList();
      List<Answer> answers = new ArrayList<>();
      for (String subject : subjects) {
        answers.add(rule.answer(request.question(), subject));
      }
      subjects.forEach(subject -> asked.add(request.question().instruction() + ": " + subject));
      return new Reply(answers, Tokens.of(request, PROFILE).times(appetite));
    } finally {
      atOnce.decrementAndGet();
    }
  }

  private static Stream<String> subjects(Item item) {
    return item.candidates().isEmpty()
        ? Stream.of(item.text())
        : item.candidates().stream().map(candidate -> item.text() + "|" + candidate);
  }
}

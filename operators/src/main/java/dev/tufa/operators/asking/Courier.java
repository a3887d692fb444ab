package dev.tufa.operators.asking;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.tufa.core.Cancellation;
import dev.tufa.core.ErrorCode;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Lanes;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.RateLimited;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.core.store.AnswerStore;
import dev.tufa.core.store.Claims;
import dev.tufa.cost.Pace;
import dev.tufa.operators.StatementContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Gets one batch answered, on a thread of its own, and saves the reply whatever becomes of the
 * statement. It takes turns with the process's other statements, so that they keep to one limit of
 * concurrency and do not pay for the same text.
 */
final class Courier {
  private final StatementContext context;
  private final Spending spending;
  private final AnswerSheet sheet;
  private final Llm llm;
  private final Lanes lanes;
  private final Set<Lanes.Turn> turns = ConcurrentHashMap.newKeySet();
  private final Cancellation recall = new Cancellation();

  /**
   * What became of a batch.
   *
   * @param answers by place in the batch; a place that was not asked about has none
   * @param pace that of the request, unless none was sent
   */
  record Delivery(Map<Integer, Answer> answers, Optional<Pace> pace) {
    static final Delivery KEPT_BACK = new Delivery(Map.of(), Optional.empty());
  }

  private record Paid(Llm.Reply reply, Pace pace) {}

  Courier(StatementContext context, Spending spending, AnswerSheet sheet) {
    this.context = context;
    this.spending = spending;
    this.sheet = sheet;
    this.llm = spending.respondent().llm();
    this.lanes = llm.lanes();
  }

  int concurrency() {
    return Math.min(context.settings().get(Settings.CONCURRENCY), llm.profile().maxConcurrency());
  }

  boolean isRecalled() {
    return recall.isCancelled();
  }

  /** Keeps back the requests that are still waiting, for a claim or for their turn. */
  void recall() {
    recall.cancel();
    turns.forEach(Lanes.Turn::withdraw);
  }

  @SuppressWarnings("try") // The claim only has to be held.
  Delivery deliver(Batch batch, Usage estimate) throws InterruptedException {
    List<Fingerprint> subjects =
        batch.subjects().stream().mapToObj(sheet.subjects()::fingerprint).toList();
    AnswerStore store = context.store();
    Optional<Claims.Claim> claim = claim(subjects);
    if (claim.isEmpty()) {
      return Delivery.KEPT_BACK;
    }
    try (var held = claim.get()) {
      Map<Fingerprint, Answer> stored = store.find(sheet.key(), subjects);
      if (!stored.isEmpty()) {
        return new Delivery(byPlace(subjects, stored), Optional.empty());
      }
      return send(batch, subjects, estimate)
          .map(paid -> new Delivery(save(subjects, paid.reply()), Optional.of(paid.pace())))
          .orElse(Delivery.KEPT_BACK);
    }
  }

  /** Empty if the request was kept back, which must not hide the failure that recalled it. */
  @SuppressWarnings("try") // The registration only has to last as long as the wait.
  private Optional<Claims.Claim> claim(List<Fingerprint> subjects) {
    try (var unused = context.cancellation().onCancel(this::recall)) {
      return Optional.of(
          context.store().claims().take(Lists.transform(subjects, sheet.key()::then), recall));
    } catch (TufaException e) {
      context.cancellation().check();
      if (e.code() != ErrorCode.CANCELLED) {
        throw e;
      }
      return Optional.empty();
    }
  }

  /** Empty if the request was kept back. */
  private Optional<Paid> send(Batch batch, List<Fingerprint> subjects, Usage estimate)
      throws InterruptedException {
    Lanes.Turn turn = lanes.turn(concurrency());
    turns.add(turn);
    try {
      // Others may have spent the day's budget during the wait.
      while (!isRecalled() && turn.enter() && spending.allows(estimate)) {
        try {
          Paid paid = ask(batch, subjects, estimate);
          turn.replied();
          return Optional.of(paid);
        } catch (RateLimited refusal) {
          turn.refused(refusal);
        }
      }
      return Optional.empty();
    } catch (RuntimeException e) {
      // The statement will fail, and must not send another request down this lane first.
      recall();
      throw e;
    } finally {
      turns.remove(turn);
      turn.close();
    }
  }

  /** It pays while it has the lane, so that a budget is passed by no more than the lanes hold. */
  private Paid ask(Batch batch, List<Fingerprint> subjects, Usage estimate)
      throws InterruptedException {
    context.store().checkWritable();
    long start = System.nanoTime();
    Llm.Reply reply = llm.ask(batch.request());
    var pace = new Pace(estimate, reply.usage(), (double) (System.nanoTime() - start) / 1e9);
    // A cancellation that comes now must not cut the saving short.
    var unused = Thread.interrupted();
    try {
      spending.pay(subjects.size(), reply.usage());
    } catch (TufaException uncounted) {
      // The store has failed. It must still get the answers, to keep them until it works again.
      save(subjects, reply);
      throw uncounted;
    }
    return new Paid(reply, pace);
  }

  @CanIgnoreReturnValue
  private Map<Integer, Answer> save(List<Fingerprint> subjects, Llm.Reply reply) {
    Map<Integer, Answer> answers = new HashMap<>();
    Map<Fingerprint, Answer> usable = new HashMap<>();
    for (int i = 0; i < subjects.size(); i++) {
      Answer answer = reply.answers().get(i);
      answers.put(i, answer);
      if (!(answer instanceof Answer.Failed)) {
        usable.put(subjects.get(i), answer);
      }
    }
    if (!usable.isEmpty()) {
      // Another process may have answered first, and then its answer stands.
      answers.putAll(byPlace(subjects, context.store().save(sheet.key(), usable)));
    }
    return answers;
  }

  private static Map<Integer, Answer> byPlace(
      List<Fingerprint> subjects, Map<Fingerprint, Answer> answers) {
    Map<Integer, Answer> placed = new HashMap<>();
    for (int i = 0; i < subjects.size(); i++) {
      Answer answer = answers.get(subjects.get(i));
      if (answer != null) {
        placed.put(i, answer);
      }
    }
    return placed;
  }
}

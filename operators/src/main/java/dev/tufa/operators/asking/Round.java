package dev.tufa.operators.asking;

import com.google.common.collect.Lists;
import dev.tufa.core.TufaException;
import dev.tufa.core.meter.Progress;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gets answers for some subjects of a sheet: many requests at once, and again where they fail. */
final class Round {
  /** Enough that a model which garbles one reply in ten still answers a million texts. */
  private static final int ATTEMPTS = 7;

  /** A text that the small model fails on merely goes without its opinion. */
  private static final int SMALL_ATTEMPTS = 2;

  private static final int LANES_PER_SPARE = 4;

  private record Attempt(Batch batch, int failures, Usage estimate) {}

  private record Outcome(Attempt attempt, Courier.Delivery delivery) {}

  private final StatementContext context;
  private final Spending spending;
  private final AnswerSheet sheet;
  private final Errand errand;
  private final Respondent respondent;
  private final Llm.Profile profile;

  /** The most failed go first, so that a model which always fails is found out cheaply. */
  private final List<Deque<Attempt>> waiting =
      Stream.<Deque<Attempt>>generate(ArrayDeque::new).limit(ATTEMPTS).toList();

  /** The estimate for all that is waiting or in flight. */
  private Usage outstanding = Usage.NONE;

  private long unanswered;

  Round(StatementContext context, Spending spending, AnswerSheet sheet, Errand errand) {
    this.context = context;
    this.spending = spending;
    this.sheet = sheet;
    this.errand = errand;
    this.respondent = spending.respondent();
    this.profile = respondent.llm().profile();
  }

  /** Asks about subjects that have no answer yet; the listener hears of each that stays failed. */
  void run(int[] subjects, IntConsumer onFailed) {
    respondent.llm().checkAble(sheet.question());
    if (sheet.subjects() instanceof Texts texts
        && Arrays.stream(subjects).anyMatch(texts::holdsImage)) {
      respondent.llm().checkSight();
    }
    unanswered = subjects.length;
    enqueue(subjects, 0);
    if (!fits()) {
      throw refusal();
    }
    respondent.llm().prepare(context.progress(), context.cancellation());
    var courier = new Courier(context, spending, sheet);
    try (var flights = new Flights<Outcome>(context.cancellation())) {
      try {
        while (unanswered > 0) {
          context.cancellation().check();
          showProgress();
          launch(flights, courier);
          receive(flights.take(), onFailed);
        }
      } finally {
        courier.recall();
      }
    }
    showProgress();
  }

  private void launch(Flights<Outcome> flights, Courier courier) {
    int most = courier.concurrency();
    // Spare requests wait at the lanes, once a reply has shown what the model really takes.
    most += spending.isMeasured() ? most / LANES_PER_SPARE : 0;
    while (flights.size() < most && !courier.isRecalled() && fits()) {
      Attempt attempt = next();
      if (attempt == null) {
        break;
      }
      flights.start(
          () -> new Outcome(attempt, courier.deliver(attempt.batch(), attempt.estimate())));
    }
    if (flights.size() == 0) {
      throw refusal();
    }
  }

  private boolean fits() {
    return spending.allows(outstanding.plus(errand.reserved()));
  }

  private void enqueue(int[] subjects, int failures) {
    if (subjects.length == 0) {
      return;
    }
    Capacity capacity = Capacity.of(profile, sheet.question()).after(failures);
    for (Batch batch : sheet.subjects().pack(sheet.question(), subjects, capacity)) {
      Usage estimate = Tokens.of(batch.request(), profile);
      waiting.get(failures).add(new Attempt(batch, failures, estimate));
      outstanding = outstanding.plus(estimate);
    }
  }

  private @Nullable Attempt next() {
    for (Deque<Attempt> attempts : Lists.reverse(waiting)) {
      if (!attempts.isEmpty()) {
        return attempts.remove();
      }
    }
    return null;
  }

  private void receive(Outcome outcome, IntConsumer onFailed) {
    Attempt attempt = outcome.attempt();
    Courier.Delivery delivery = outcome.delivery();
    delivery.pace().ifPresent(spending::observe);
    if (delivery.pace().isEmpty() && !respondent.small()) {
      context.meter().reused(delivery.answers().size());
    }
    outstanding = outstanding.minus(attempt.estimate());
    int attempts = respondent.small() ? SMALL_ATTEMPTS : ATTEMPTS;
    int failedBefore = sheet.failed();
    IntStream.Builder again = IntStream.builder();
    IntStream.Builder unasked = IntStream.builder();
    for (int i = 0; i < attempt.batch().subjects().length(); i++) {
      int subject = attempt.batch().subjects().get(i);
      Answer answer = delivery.answers().get(i);
      if (answer == null) {
        unasked.add(subject);
        continue;
      }
      boolean failed = answer instanceof Answer.Failed;
      // In a batch, a refusal may be another text's fault.
      boolean hopeless =
          answer instanceof Answer.Failed failure
              && failure.firm()
              && delivery.answers().size() == 1;
      if (failed && !hopeless && attempt.failures() + 1 < attempts) {
        again.add(subject);
        continue;
      }
      sheet.put(subject, answer);
      unanswered--;
      if (failed && !respondent.small()) {
        onFailed.accept(subject);
      }
    }
    // Failures that an earlier operator of the statement put up with do not stop this one.
    if (sheet.failed() > failedBefore && !respondent.small()) {
      Failures.check(sheet, context.settings().get(Settings.MAX_FAILURES));
    }
    enqueue(unasked.build().toArray(), attempt.failures());
    enqueue(again.build().toArray(), attempt.failures() + 1);
  }

  private void showProgress() {
    boolean small = respondent.small();
    long done = small ? sheet.answered() + sheet.failed() : context.meter().report().judgments();
    long total = done + unanswered + errand.later();
    Progress.Unit unit = small ? Progress.Unit.TEXTS : Progress.Unit.JUDGMENTS;
    context.progress().update(new Progress.Step(errand.task(), done, total, unit));
  }

  private TufaException refusal() {
    return spending.refusal(outstanding.times(1 + (double) errand.later() / unanswered), errand);
  }
}

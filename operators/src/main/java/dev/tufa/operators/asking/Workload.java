package dev.tufa.operators.asking;

import com.google.common.collect.Iterables;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Tariff;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.passage.LongTexts;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Some subjects of a question, sorted by how they are asked about: whole, or in passages. */
final class Workload {
  private static final Answer VOID_TICKET =
      new Answer.Failed(
          "the text is the image column of an earlier statement, and no longer stands for an image; save the path instead, and join to the table of images",
          true);

  private final StatementContext context;
  private final Spending spending;
  private final Llm.Profile profile;
  private final Question question;
  private final Subjects subjects;
  private final int size;
  private final int[] whole;
  private final int[] unanswerable;
  private final SplitTexts split;

  Workload(
      StatementContext context,
      Spending spending,
      Question question,
      Subjects subjects,
      int[] chosen) {
    this.context = context;
    this.spending = spending;
    this.profile = spending.respondent().llm().profile();
    this.question = question;
    this.subjects = subjects;
    this.size = chosen.length;
    IntStream.Builder plain = IntStream.builder();
    IntStream.Builder stale = IntStream.builder();
    IntStream.Builder lengthy = IntStream.builder();
    for (int subject : chosen) {
      if (subjects instanceof Texts texts && Tickets.holdsVoid(texts.get(subject))) {
        stale.add(subject);
      } else if (subjects instanceof Texts texts
          && LongTexts.isLong(question, texts.get(subject), profile)) {
        lengthy.add(subject);
      } else {
        plain.add(subject);
      }
    }
    this.whole = plain.build().toArray();
    this.unanswerable = stale.build().toArray();
    this.split = new SplitTexts(context, profile, question, subjects, lengthy.build().toArray());
  }

  /** What asking takes at most, failures aside. */
  Tariff.Sample estimate() {
    Capacity capacity = Capacity.of(profile, question);
    Usage usage = Usage.NONE;
    long judgments = 0;
    for (Batch batch :
        Iterables.concat(subjects.pack(question, whole, capacity), split.pack(capacity))) {
      usage = usage.plus(Tokens.of(batch.request(), profile));
      judgments += batch.subjects().length();
    }
    return new Tariff.Sample(usage, size, size == 0 ? 1 : (double) judgments / size);
  }

  /** Fills in the sheet; the listener hears of each subject that the LLM fails on for good. */
  void run(AnswerSheet sheet, Errand errand, IntConsumer onFailed) {
    if (!split.isEmpty()) {
      Usage all = estimate().usage();
      if (all.total() > 0 && !spending.allows(all)) {
        throw spending.refusal(all, errand);
      }
    }
    Arrays.stream(unanswerable).forEach(subject -> put(sheet, subject, VOID_TICKET, onFailed));
    if (whole.length > 0) {
      new Round(context, spending, sheet, errand).run(whole, onFailed);
    }
    split.ask(
        context, spending, errand, (subject, answer) -> put(sheet, subject, answer, onFailed));
  }

  private void put(AnswerSheet sheet, int subject, Answer answer, IntConsumer onFailed) {
    if (!(answer instanceof Answer.Failed)) {
      Fingerprint name = subjects.fingerprint(subject);
      sheet.put(
          subject,
          context.store().save(sheet.key(), Map.of(name, answer)).getOrDefault(name, answer));
      return;
    }
    sheet.put(subject, answer);
    if (!spending.respondent().small()) {
      onFailed.accept(subject);
      Failures.check(sheet, context.settings().get(Settings.MAX_FAILURES));
    }
  }
}

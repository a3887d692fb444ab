package dev.tufa.operators.summary;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tufa.core.meter.Figures;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.cost.Summaries;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Summarizes groups in parts, then the parts' summaries, until one is left for each group.
 *
 * <p>A level must shrink a group by a quarter, or the group is given up. So the levels end, and
 * together they read little more than four times what the first does, whatever the model writes.
 */
public final class Summarizer {
  private static final double MOST_KEPT = 0.75;

  private static final Errand ERRAND = new Errand("Summarizing", "");

  private final StatementContext context;
  private final Asker asker;

  public Summarizer(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /**
   * A summary for each group, NONE for an empty one, and a failure where any part has none.
   *
   * @param groups each group's texts, sorted, with repeats, and none of them blank
   */
  public List<Answer> summarize(Question.Summarize question, List<List<String>> groups) {
    var packer = new Packer(costs(question).room());
    List<Answer> results = new ArrayList<>(Collections.nCopies(groups.size(), Answer.NONE));
    Map<Integer, List<Part>> open = new TreeMap<>();
    for (int group = 0; group < groups.size(); group++) {
      context.cancellation().check();
      if (!groups.get(group).isEmpty()) {
        open.put(group, packer.ofTexts(groups.get(group)));
      }
    }
    context.meter().sawTexts(groups.stream().flatMap(List::stream).distinct().count());
    while (!open.isEmpty()) {
      Function<Part, Answer> answers = ask(question, open.values());
      Map<Integer, List<Part>> next = new TreeMap<>();
      open.forEach(
          (group, parts) -> {
            Step step = reduce(parts, answers, packer);
            if (step instanceof Step.Done done) {
              results.set(group, done.answer());
            } else if (step instanceof Step.Again again) {
              next.put(group, again.parts());
            }
          });
      open = next;
    }
    warnOfFailures(results);
    return results;
  }

  /** Where a level leaves a group. */
  private sealed interface Step {
    record Done(Answer answer) implements Step {}

    record Again(List<Part> parts) implements Step {}
  }

  private static Step reduce(List<Part> parts, Function<Part, Answer> answers, Packer packer) {
    List<Part> summaries = new ArrayList<>();
    for (Part part : parts) {
      Answer answer = answers.apply(part);
      if (answer instanceof Answer.Value summary && !summary.text().isBlank()) {
        summaries.add(new Part(summary.text(), part.rows()));
      } else {
        return new Step.Done(
            answer instanceof Answer.Failed ? answer : new Answer.Failed("it gave no summary"));
      }
    }
    if (summaries.size() == 1) {
      return new Step.Done(new Answer.Value(summaries.get(0).text()));
    }
    List<Part> next = packer.ofSummaries(summaries);
    if (next.size() > 1 && tokens(next) > MOST_KEPT * tokens(parts)) {
      return new Step.Done(
          new Answer.Failed(
              "its summaries are hardly shorter than the texts; ask for a shorter summary"));
    }
    return new Step.Again(next);
  }

  /** Asks about one level of all groups together. */
  private Function<Part, Answer> ask(Question.Summarize question, Collection<List<Part>> groups) {
    Map<String, Integer> subjects = new LinkedHashMap<>();
    groups.stream()
        .flatMap(List::stream)
        .forEach(part -> subjects.putIfAbsent(part.text(), subjects.size()));
    var texts = new Texts(List.copyOf(subjects.keySet()));
    AnswerSheet sheet = asker.reuse(question, texts);
    int[] unasked = sheet.unasked();
    long toMerge =
        groups.stream()
            .filter(parts -> parts.size() > 1)
            .flatMap(List::stream)
            .filter(part -> sheet.get(requireNonNull(subjects.get(part.text()))) == null)
            .count();
    Usage needed =
        asker.estimate(question, texts, unasked).plus(costs(question).laterLevels(toMerge));
    asker.require(needed, needed, ERRAND);
    asker.ask(sheet, unasked, ERRAND);
    return part -> requireNonNull(sheet.get(requireNonNull(subjects.get(part.text()))));
  }

  private Summaries costs(Question.Summarize question) {
    return new Summaries(question, context.llm().profile());
  }

  private static long tokens(List<Part> parts) {
    return parts.stream().mapToLong(part -> Tokens.of(part.text())).sum();
  }

  private void warnOfFailures(List<Answer> results) {
    List<Answer.Failed> failures =
        ImmutableList.copyOf(Iterables.filter(results, Answer.Failed.class));
    if (!failures.isEmpty()) {
      context
          .meter()
          .warn(
              "SUMMARIZE is NULL for %s, because the model could not summarize all of the texts there. The first reason: %s"
                  .formatted(Figures.count(failures.size(), "group"), failures.get(0).reason()));
    }
  }
}

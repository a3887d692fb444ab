package dev.tufa.operators.why;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Tier;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.DistinctRows;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Texts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says for each answer who gave it, and for the LLM's answers asks it why. */
public final class Reasons {
  private static final Answer TAUGHT = new Answer.Value("person: taught");

  private final StatementContext context;
  private final Asker asker;

  public Reasons(StatementContext context, Asker asker) {
    this.context = context;
    this.asker = asker;
  }

  /**
   * An explanation for each row; NONE where a text is NULL.
   *
   * @param input the question's text, or its two for a match, and last the answer that it got
   */
  public List<Answer> explain(Question question, DistinctRows input) {
    Answer[] results = new Answer[input.size()];
    Arrays.fill(results, Answer.NONE);
    askWhy(question, ofLlm(question, input, results), results);
    return List.of(results);
  }

  /** What {@link #explain} would ask about. */
  public Texts prompts(Question question, DistinctRows input) {
    Map<Case, Answer> answers = ofLlm(question, input, new Answer[input.size()]);
    var quotations = new Quotations(context, question).find(answers);
    return new Texts(
        answers.keySet().stream()
            .flatMap(each -> prompt(each, quotations.get(each.row())).stream())
            .distinct()
            .toList());
  }

  /** The cases that have the LLM's own answer. The others get their results here. */
  private Map<Case, Answer> ofLlm(Question question, DistinctRows input, Answer[] results) {
    List<Case> cases =
        IntStream.range(0, input.size())
            .boxed()
            .flatMap(row -> Case.of(input, row).stream())
            .toList();
    Map<Case, Answer> ofLlm = new LinkedHashMap<>();
    for (List<Case> part : Lists.partition(cases, 10_000)) {
      context.cancellation().check();
      List<Fingerprint> subjects = part.stream().map(Case::subject).toList();
      Map<Fingerprint, Answer> taught = context.store().findTaught(question, subjects);
      Map<Fingerprint, Answer> stored =
          context.store().find(question.keyFor(context.llm().profile().id()), subjects);
      for (Case each : part) {
        if (taught.containsKey(each.subject())) {
          results[each.row()] = TAUGHT;
        } else if (each.got(question, stored.get(each.subject()))) {
          ofLlm.put(each, requireNonNull(stored.get(each.subject())));
        } else {
          results[each.row()] = unasked(question, each.subject());
        }
      }
    }
    return ofLlm;
  }

  private static Optional<String> prompt(Case each, Quotations.@Nullable Quotation quotation) {
    return quotation == null ? Optional.of(each.prompt()) : quotation.about().map(each::prompt);
  }

  private Answer unasked(Question question, Fingerprint subject) {
    return new Answer.Value(
        asker.decided(question).get(subject) instanceof Answer.Failed
            ? Tier.LLM.title() + ": gave no usable answer"
            : asker.guesser(question, subject).title() + ": guessed, not asked");
  }

  private void askWhy(Question question, Map<Case, Answer> answers, Answer[] results) {
    Map<Integer, Quotations.Quotation> quotations = new Quotations(context, question).find(answers);
    Map<String, Integer> prompts = new LinkedHashMap<>();
    Map<Integer, Integer> promptOfRow = new HashMap<>();
    for (Case each : answers.keySet()) {
      prompt(each, quotations.get(each.row()))
          .ifPresent(
              text ->
                  promptOfRow.put(
                      each.row(), prompts.computeIfAbsent(text, key -> prompts.size())));
    }
    context.meter().sawTexts(prompts.size());
    AnswerSheet sheet =
        asker.askAll(new Question.Reason(question), new Texts(List.copyOf(prompts.keySet())));
    for (Case each : answers.keySet()) {
      Integer prompt = promptOfRow.get(each.row());
      Answer reason = prompt == null ? Answer.NONE : requireNonNull(sheet.get(prompt));
      results[each.row()] =
          reason instanceof Answer.Failed ? reason : worded(reason, quotations.get(each.row()));
    }
  }

  private static Answer worded(Answer reason, Quotations.@Nullable Quotation quotation) {
    String words =
        (reason instanceof Answer.Value value ? " " + value.text() : "")
            + (quotation == null ? "" : " " + quotation.words());
    return new Answer.Value(Tier.LLM.title() + (words.isEmpty() ? "" : ":" + words));
  }
}

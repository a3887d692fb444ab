package dev.tufa.operators.why;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.model.Llm;
import dev.tufa.core.model.Passages;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.passage.Combination;
import dev.tufa.operators.passage.LongTexts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the few sentences of a document that its answer rests on, by asking the same question of
 * each few. A quotation is thus the document's own words, which a model's might not be.
 */
final class Quotations {
  /** A text that is no longer is read at a glance, and needs no quotation. */
  private static final int SHORT_TEXT = 4_000;

  private static final int EXCERPT = 500;
  private static final Errand ERRAND = new Errand("Looking for passages to quote", "");

  /**
   * What to ask the reason of, and what to say after it.
   *
   * @param about none if no passage gave the answer
   */
  record Quotation(Optional<String> about, String words) {}

  /** A case, and the passage that gave its answer. */
  private record Lead(Case of, Combination.Reading passage, String place) {}

  private final StatementContext context;
  private final Question question;
  private final Llm.Profile profile;

  Quotations(StatementContext context, Question question) {
    this.context = context;
    this.question = question;
    this.profile = context.llm().profile();
  }

  /** For the cases that are about documents, by row, given the LLM's answer to each. */
  Map<Integer, Quotation> find(Map<Case, Answer> answers) {
    Map<Integer, Quotation> found = new HashMap<>();
    List<Lead> leads = new ArrayList<>();
    answers.forEach(
        (each, answer) -> {
          String text = each.texts().get(0);
          if (LongTexts.isLong(question, text, profile)) {
            List<Combination.Reading> passages = stored(LongTexts.passages(text, profile));
            Combination.witness(question, answer, passages)
                .ifPresentOrElse(
                    passage ->
                        leads.add(
                            new Lead(
                                each,
                                passage,
                                "passage %s of %s"
                                    .formatted(passages.indexOf(passage) + 1, passages.size()))),
                    () ->
                        found.put(
                            each.row(),
                            new Quotation(
                                Optional.empty(),
                                "Found in none of the text's %s passages."
                                    .formatted(passages.size()))));
          } else if (text.length() > SHORT_TEXT
              && each.texts().size() == 1
              && Tickets.images(text).isEmpty()) {
            Combination.witness(question, answer, List.of(new Combination.Reading(text, answer)))
                .ifPresent(whole -> leads.add(new Lead(each, whole, "the text")));
          }
        });
    Map<String, Answer> ofExcerpts =
        ask(leads.stream().flatMap(lead -> excerpts(lead).stream()).distinct().toList());
    leads.forEach(lead -> found.put(lead.of().row(), quote(lead, ofExcerpts)));
    return found;
  }

  private Quotation quote(Lead lead, Map<String, Answer> answers) {
    List<String> excerpts = excerpts(lead);
    Optional<String> excerpt =
        Combination.witness(
                question,
                requireNonNull(lead.passage().answer()),
                Lists.transform(excerpts, each -> new Combination.Reading(each, answers.get(each))))
            .map(Combination.Reading::passage);
    return excerpt.isPresent()
        ? new Quotation(excerpt, "From %s: \"%s\"".formatted(lead.place(), oneLine(excerpt.get())))
        : new Quotation(
            Optional.of(lead.passage().passage()),
            "From %s as a whole, which starts: \"%s\""
                .formatted(lead.place(), oneLine(excerpts.get(0))));
  }

  private List<Combination.Reading> stored(List<String> passages) {
    Map<Fingerprint, Answer> stored =
        context
            .store()
            .find(question.keyFor(profile.id()), Lists.transform(passages, Fingerprint::of));
    return passages.stream()
        .map(each -> new Combination.Reading(each, stored.get(Fingerprint.of(each))))
        .toList();
  }

  /** An excerpt that the model fails on is merely not quoted. */
  private Map<String, Answer> ask(List<String> excerpts) {
    Asker asker = new Asker(context.unheard()).tolerant();
    AnswerSheet sheet = asker.open(question, new Texts(excerpts));
    asker.ask(sheet, sheet.unasked(), ERRAND);
    Map<String, Answer> answers = new HashMap<>();
    for (int i = 0; i < excerpts.size(); i++) {
      answers.put(excerpts.get(i), requireNonNull(sheet.get(i)));
    }
    return answers;
  }

  private static List<String> excerpts(Lead lead) {
    return Passages.stripped(lead.passage().passage(), excerpt -> excerpt.length() <= EXCERPT);
  }

  private static String oneLine(String text) {
    return text.replaceAll("\\s+", " ");
  }
}

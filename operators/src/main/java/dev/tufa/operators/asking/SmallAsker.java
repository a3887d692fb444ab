package dev.tufa.operators.asking;

import dev.tufa.core.Fingerprint;
import dev.tufa.core.meter.Usage;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Prices;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gets the small model's answers: from the store, under the model's own id, or by asking it. */
public final class SmallAsker {
  private static final int LOOKUP_SIZE = 10_000;
  private static final Errand ERRAND =
      new Errand("Asking the small model", "Setting small=none leaves the small model out.");

  private final StatementContext context;
  private final Llm.Profile profile;
  private final Spending spending;

  public SmallAsker(StatementContext context, Llm small) {
    this.context = context;
    this.profile = small.profile();
    this.spending =
        new Spending(
            context.settings().get(Settings.BUDGET),
            context.meter(),
            new Respondent(small, Prices.usual(profile), true));
  }

  /** A sheet with the stored answers. */
  public AnswerSheet open(Question question, Texts texts) {
    var sheet = new AnswerSheet(question, question.keyFor(profile.id()), texts);
    for (int start = 0; start < texts.size(); start += LOOKUP_SIZE) {
      context.cancellation().check();
      List<Fingerprint> part =
          IntStream.range(start, Math.min(texts.size(), start + LOOKUP_SIZE))
              .mapToObj(texts::fingerprint)
              .toList();
      Map<Fingerprint, Answer> stored = context.store().find(sheet.key(), part);
      for (int i = 0; i < part.size(); i++) {
        Answer answer = stored.get(part.get(i));
        if (answer != null) {
          sheet.put(start + i, answer);
        }
      }
    }
    return sheet;
  }

  /** Fills in the sheet for these subjects, which are distinct. No number of failures stops it. */
  public void ask(AnswerSheet sheet, int[] subjects) {
    int[] open = Arrays.stream(subjects).filter(subject -> sheet.get(subject) == null).toArray();
    if (open.length > 0) {
      new Round(context, spending, sheet, ERRAND).run(open, subject -> {});
    }
  }

  /** The tokens that it would take to ask about all these texts. */
  public Usage estimate(Question question, Texts texts) {
    int[] all = IntStream.range(0, texts.size()).toArray();
    return texts.pack(question, all, Capacity.of(profile, question)).stream()
        .map(batch -> Tokens.of(batch.request(), profile))
        .reduce(Usage.NONE, Usage::plus);
  }
}

package dev.tufa.operators.rewrite;

import com.google.common.collect.Comparators;
import dev.tufa.core.Fingerprint;
import dev.tufa.core.image.Tickets;
import dev.tufa.core.model.Llm;
import dev.tufa.core.question.Answer;
import dev.tufa.core.question.Question;
import dev.tufa.core.settings.Settings;
import dev.tufa.cost.Tokens;
import dev.tufa.operators.StatementContext;
import dev.tufa.operators.asking.AnswerSheet;
import dev.tufa.operators.asking.Asker;
import dev.tufa.operators.asking.Errand;
import dev.tufa.operators.asking.Texts;
import dev.tufa.operators.forecast.Effort;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Asks the LLM for a rewrite. That takes one judgment, once for each question and sample. */
public final class Proposals {
  private static final int SAMPLE_SIZE = 12;
  private static final int LONGEST_SAMPLE = 240;
  private static final Errand ERRAND = new Errand("Asking for a rewrite", "");

  private final StatementContext context;
  private final Effort effort;

  public Proposals(StatementContext context, Effort effort) {
    this.context = context;
    this.effort = effort;
  }

  /** Whether the settings and the model allow any. */
  public boolean areAllowed() {
    Settings settings = context.settings();
    return context.llm().proposesRewrites()
        && switch (settings.get(Settings.MODE)) {
          case EXACT -> false;
          case FAST -> settings.get(Settings.REWRITE).equals("all");
          case CERTIFIED -> !settings.get(Settings.REWRITE).equals("off");
        };
  }

  /**
   * The LLM's answer, unless it has none or fails. An effort that may not ask gets a stored one.
   *
   * @param question a {@link Question.Rewrite} or a {@link Question.Decompose}
   * @param columns the distinct texts of x, and for a match those of y
   */
  public Optional<String> get(Question question, List<List<String>> columns) {
    if (!areAllowed() || columns.stream().anyMatch(Tickets::anyIn)) {
      return Optional.empty();
    }
    Asker asker = new Asker(context).tolerant();
    AnswerSheet sheet = asker.open(question, new Texts(List.of(sample(columns))));
    if (effort.asks()) {
      asker.ask(sheet, sheet.unasked(), ERRAND);
    }
    return sheet.get(0) instanceof Answer.Value value
        ? Optional.of(value.text())
        : Optional.empty();
  }

  /** About how many tokens it takes to ask for one. */
  public long tokens(Question question, List<List<String>> columns) {
    return Tokens.of(
            new Llm.Request(question, List.of(new Llm.Item(sample(columns)))),
            context.llm().profile())
        .total();
  }

  /** Chosen by content, so that a few more rows seldom change it. */
  private static String sample(List<List<String>> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(
            i ->
                columns.get(i).stream()
                    .map(text -> Map.entry(Fingerprint.of(text).high(), text))
                    .collect(
                        Comparators.least(SAMPLE_SIZE, Map.Entry.<Long, String>comparingByKey()))
                    .stream()
                    .map(entry -> quoted(entry.getValue()))
                    .collect(Collectors.joining(",", i == 0 ? "\"x\":[" : "\"y\":[", "]")))
        .collect(Collectors.joining(",", "{", "}"));
  }

  private static String quoted(String text) {
    var json = new StringBuilder("\"");
    text.codePoints()
        .limit(LONGEST_SAMPLE)
        .forEach(
            c ->
                json.append(
                    c < ' ' || c == '"' || c == '\\'
                        ? "\\u%04x".formatted(c)
                        : Character.toString(c)));
    return json + (text.codePointCount(0, text.length()) > LONGEST_SAMPLE ? "...\"" : "\"");
  }
}
